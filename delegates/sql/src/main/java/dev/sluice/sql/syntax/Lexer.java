package dev.sluice.sql.syntax;

import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits portable SQL into tokens. A parameter becomes a constant here, so its value is never read as SQL. */
final class Lexer {
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*");
    private static final Pattern NUMBER = Pattern.compile("([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?");
    private static final Pattern SYMBOL = Pattern.compile("==|<>|!=|<=|>=|\\|\\||::|[-+*/%=<>(),.;]");
    private static final Pattern BLANK = Pattern.compile("[\\s\\p{Z}]+|--[^\\r\\n]*|/\\*.*?\\*/", Pattern.DOTALL);

    private final String sql;
    private final Parameters parameters;
    private int at;

    private Lexer(String sql, Parameters parameters) {
        this.sql = sql;
        this.parameters = parameters;
    }

    static List<Token> tokens(String sql, Parameters parameters) {
        Lexer lexer = new Lexer(sql, parameters);
        List<Token> tokens = new ArrayList<>();
        while (lexer.at < sql.length()) {
            int start = lexer.at;
            try {
                if (lexer.take(BLANK) == null) {
                    tokens.add(lexer.token(start));
                }
            } catch (SluiceException e) {
                throw e.at(start);
            }
        }
        tokens.add(new Token(Token.Kind.END, "", null, sql.length()));
        return tokens;
    }

    private Token token(int start) {
        if (sql.charAt(at) == '\'') {
            return constant(parameters.substitute(quoted('\'')), start);
        }
        if (sql.charAt(at) == '"') {
            String name = parameters.substitute(quoted('"'));
            if (name.isEmpty()) {
                throw SluiceException.invalid("a name in double quotes is empty. Empty text is written ''.");
            }
            return new Token(Token.Kind.QUOTED_NAME, name, null, start);
        }
        if (sql.startsWith("/*", at)) {
            throw SluiceException.invalid("this comment has no closing */.");
        }
        Matcher match;
        if ((match = take(WORD)) != null) {
            return new Token(Token.Kind.WORD, match.group(), null, start);
        } else if ((match = take(NUMBER)) != null) {
            if (take(WORD) != null) {
                throw SluiceException.invalid(sql.substring(start, at)
                        + " is not a number. A name that starts with a digit needs double quotes.");
            }
            return constant(number(match.group(), match.group(2) != null), start);
        } else if ((match = take(SYMBOL)) != null) {
            return new Token(Token.Kind.SYMBOL, match.group(), null, start);
        } else if (sql.startsWith("${", at) && (match = take(Parameters.REFERENCE)) != null) {
            return constant(parameters.value(match.group(2)), start);
        }
        throw SluiceException.invalid("unexpected " + Character.toString(sql.codePointAt(at))
                + ". Text goes in plain single quotes, a name with signs in it in plain double quotes,"
                + " and a parameter is written ${name}.");
    }

    private Token constant(Object value, int start) {
        return new Token(Token.Kind.CONSTANT, sql.substring(start, at), value, start);
    }

    private static Object number(String digits, boolean exponent) {
        if (exponent) {
            double number = Double.parseDouble(digits);
            if (Double.isInfinite(number)) {
                throw SluiceException.invalid(digits + " is too large for a double.");
            }
            return number;
        }
        if (digits.replace(".", "").replaceFirst("^0", "").length() > Type.MAX_PRECISION) {
            throw SluiceException.invalid(
                    "this number has more than 38 digits. Write it with an exponent, as a double.");
        }
        BigDecimal number = new BigDecimal(digits);
        return digits.contains(".") || number.unscaledValue().bitLength() >= Long.SIZE
                ? number
                : (Object) number.longValue();
    }

    private String quoted(char quote) {
        StringBuilder text = new StringBuilder();
        do {
            int end = sql.indexOf(quote, at + 1);
            if (end < 0) {
                throw SluiceException.invalid("this " + quote + " has no closing " + quote + ".");
            }
            text.append(sql, at + 1, end + 1);
            at = end + 1;
        } while (at < sql.length() && sql.charAt(at) == quote);
        return text.substring(0, text.length() - 1);
    }

    private @Nullable Matcher take(Pattern pattern) {
        Matcher match = pattern.matcher(sql).region(at, sql.length());
        if (!match.lookingAt()) {
            return null;
        }
        at = match.end();
        return match;
    }
}
