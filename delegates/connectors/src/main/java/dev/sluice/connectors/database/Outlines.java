package dev.sluice.connectors.database;

import static java.util.stream.Collectors.joining;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.dialect.Dialects;
import dev.sluice.sql.syntax.NativePiece;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** As much of PostgreSQL's and DuckDB's syntax as tells where statements end and what they start with. */
public final class Outlines {
    private static final Pattern CONTROL = Pattern.compile(
            "(begin|start|commit|end|abort|rollback(?!.*\\bto\\b)|prepare transaction)\\b", Pattern.DOTALL);

    private static final Pattern NOT_IN_A_WORD = Pattern.compile("[^\\p{L}\\p{N}_$]");

    private Outlines() {}

    /** Each statement in lower case, with comments, text and quotes blanked. */
    public static List<String> of(String sql) {
        return Arrays.stream(blanked(sql).split(";"))
                .map(statement -> statement.strip().toLowerCase(Locale.ROOT))
                .filter(statement -> !statement.isEmpty())
                .toList();
    }

    static boolean controlsTransactions(String sql) {
        return of(sql).stream().anyMatch(outline -> CONTROL.matcher(outline).lookingAt());
    }

    /** The one statement that the text holds, without its semicolon. */
    public static String single(String sql) {
        if (of(sql).size() != 1) {
            throw SluiceException.invalid("expected exactly one statement.").withSql(sql);
        }
        int end = blanked(sql).indexOf(';');
        return end < 0 ? sql : sql.substring(0, end);
    }

    private static String blanked(String sql) {
        return NativePiece.split(sql, Dialects.POSTGRESQL).stream()
                .map(piece -> switch (piece.kind()) {
                    case CODE, SEMICOLON, BLANK, PARAMETER -> piece.text();
                    // A quoted name keeps its letters, since it may name a function.
                    default ->
                        piece.text().startsWith("\"")
                                ? NOT_IN_A_WORD
                                        .matcher(piece.text())
                                        .replaceAll(match ->
                                                " ".repeat(match.group().length()))
                                : " ".repeat(piece.text().length());
                })
                .collect(joining());
    }
}
