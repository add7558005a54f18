package dev.sluice.sql.syntax;

import dev.sluice.sql.Parameters;
import dev.sluice.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A stretch of a database's own SQL. Only as much is told apart as decides where a statement ends and what is quoted.
 *
 * @param closed false for a quote or comment that the text ends inside
 */
public record NativePiece(Kind kind, int at, String text, boolean closed) {
    public enum Kind {
        BLANK,
        COMMENT,
        SEMICOLON,
        /** A string or a name, in which its quote is doubled. */
        QUOTED,
        /** The same, where a backslash is an escape too. */
        ESCAPED,
        DOLLAR_QUOTED,
        PARAMETER,
        CODE
    }

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+(\\$(?!\\{)[\\p{L}\\p{N}_]*)*+");
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$([\\p{L}_][\\p{L}\\p{N}_]*)?\\$");
    private static final Pattern REST_OF_LINE = Pattern.compile("[^\\r\\n]*");

    public static List<NativePiece> split(String sql, Dialect dialect) {
        List<NativePiece> pieces = new ArrayList<>();
        for (int at = 0;
                at < sql.length();
                at += pieces.get(pieces.size() - 1).text().length()) {
            boolean afterE =
                    !pieces.isEmpty() && pieces.get(pieces.size() - 1).text().equalsIgnoreCase("e");
            pieces.add(next(sql, at, dialect, afterE));
        }
        return pieces;
    }

    private static NativePiece next(String sql, int at, Dialect dialect, boolean afterE) {
        char c = sql.charAt(at);
        int end;
        if (c == ';' || Character.isWhitespace(c)) {
            return of(c == ';' ? Kind.SEMICOLON : Kind.BLANK, sql, at, at + 1);
        } else if (dialect.lineComments().stream().anyMatch(start -> sql.startsWith(start, at))) {
            return of(Kind.COMMENT, sql, at, endOf(REST_OF_LINE, sql, at));
        } else if (sql.startsWith("/*", at)) {
            return of(Kind.COMMENT, sql, at, endOfComment(sql, at));
        } else if (dialect.quotes().indexOf(c) >= 0) {
            boolean backslashes = dialect.escapesWithBackslash() || (afterE && c == '\'');
            return of(backslashes ? Kind.ESCAPED : Kind.QUOTED, sql, at, endOfQuote(sql, at, backslashes));
        } else if ((end = endOf(DOLLAR_TAG, sql, at)) > 0) {
            int close = sql.indexOf(sql.substring(at, end), end);
            return of(Kind.DOLLAR_QUOTED, sql, at, close < 0 ? -1 : close + end - at);
        } else if ((end = endOf(Parameters.REFERENCE, sql, at)) > 0) {
            return of(Kind.PARAMETER, sql, at, end);
        }
        return of(Kind.CODE, sql, at, Math.max(endOf(WORD, sql, at), at + 1));
    }

    private static NativePiece of(Kind kind, String sql, int at, int end) {
        return new NativePiece(kind, at, sql.substring(at, end < 0 ? sql.length() : end), end >= 0);
    }

    private static int endOf(Pattern pattern, String sql, int at) {
        Matcher match = pattern.matcher(sql).region(at, sql.length());
        return match.lookingAt() ? match.end() : -1;
    }

    private static int endOfQuote(String sql, int start, boolean backslashes) {
        char quote = sql.charAt(start);
        int at = start + 1;
        while (at < sql.length()) {
            char c = sql.charAt(at++);
            if ((backslashes && c == '\\') || (c == quote && at < sql.length() && sql.charAt(at) == quote)) {
                at++;
            } else if (c == quote) {
                return at;
            }
        }
        return -1;
    }

    private static int endOfComment(String sql, int start) {
        int open = 1;
        int at = start + 2;
        while (open > 0 && at < sql.length()) {
            int change = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
            open += change;
            at += change == 0 ? 1 : 2;
        }
        return open > 0 ? -1 : at;
    }
}
