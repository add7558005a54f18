package dev.sluice.sql.syntax;

import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.syntax.NativePiece.Kind;
import dev.sluice.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Splits a database's own SQL into statements, and puts parameters into it as values. */
public final class NativeSql {
    private static final Pattern PLAIN_VALUE = Pattern.compile("(?!.*--)[\\p{L}\\p{N}_.:-]*");
    private static final Pattern ESCAPED_PARAMETER = Pattern.compile("(?<!\\\\)(\\\\\\\\)*+\\\\\\$\\{");

    private NativeSql() {}

    /** The statements, without their semicolons. */
    public static List<String> statements(String sql, Dialect dialect, Parameters parameters) {
        List<String> statements = new ArrayList<>();
        StringBuilder current = new StringBuilder();
        boolean blank = true;
        for (NativePiece piece : NativePiece.split(sql, dialect)) {
            try {
                if (piece.kind() != Kind.SEMICOLON) {
                    current.append(filled(piece, current, dialect, parameters));
                    blank &= piece.kind() == Kind.BLANK || piece.kind() == Kind.COMMENT;
                }
            } catch (SluiceException e) {
                throw e.at(piece.at());
            }
            if (piece.kind() == Kind.SEMICOLON || piece.at() + piece.text().length() == sql.length()) {
                statements.addAll(blank ? List.of() : List.of(current.toString().strip()));
                current.setLength(0);
                blank = true;
            }
        }
        if (statements.isEmpty()) {
            throw SluiceException.invalid("there is no statement here. Write the SQL to run.");
        }
        return statements;
    }

    private static String filled(NativePiece piece, CharSequence before, Dialect dialect, Parameters parameters) {
        String text = piece.text();
        String quote = text.substring(0, 1);
        if (!piece.closed()) {
            throw SluiceException.invalid("the " + (piece.kind() == Kind.COMMENT ? "comment" : "quote")
                    + " that starts here is never closed.");
        } else if (piece.kind() == Kind.ESCAPED
                && ESCAPED_PARAMETER.matcher(text).find()) {
            throw SluiceException.invalid("a backslash stands right before a parameter. Double it.");
        }
        return switch (piece.kind()) {
            case QUOTED -> parameters.substitute(text, value -> value.replace(quote, quote + quote));
            case ESCAPED ->
                parameters.substitute(text, value -> value.replace("\\", "\\\\").replace(quote, quote + quote));
            case DOLLAR_QUOTED -> parameters.substitute(text, NativeSql::harmless);
            case PARAMETER ->
                literal(parameters.value(Parameters.mentionedIn(text).iterator().next()), before, dialect);
            default -> text;
        };
    }

    /** Spaces and brackets keep a value from joining its neighbours into another token. */
    private static String literal(Object value, CharSequence before, Dialect dialect) {
        String text = dialect.literal(value, Expr.Literal.of(value).type());
        boolean apart = before.isEmpty() || " \n\t(,".indexOf(before.charAt(before.length() - 1)) >= 0;
        return (apart ? "" : " ") + (text.startsWith("-") ? "(" + text + ")" : text);
    }

    /** Text in dollar quotes is usually code, where no escaping can keep a value from being read as SQL. */
    private static String harmless(String value) {
        if (!PLAIN_VALUE.matcher(value).matches()) {
            throw SluiceException.invalid(
                    "between dollar quotes a parameter can only be a word, a number or a date, not "
                            + Values.shown(value) + ". Pass it as an argument from outside the quotes.");
        }
        return value;
    }
}
