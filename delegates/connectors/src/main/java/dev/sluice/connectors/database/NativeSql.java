package dev.sluice.connectors.database;

import dev.sluice.sql.SluiceException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** As much of PostgreSQL's and DuckDB's syntax as tells where statements end and what they start with. */
public final class NativeSql {
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*)?\\$");
    private static final Pattern CONTROL = Pattern.compile(
            "(begin|start|commit|end|abort|rollback(?!.*\\bto\\b)|prepare transaction)\\b", Pattern.DOTALL);

    private NativeSql() {}

    /** Each statement in lower case, with comments, text and quotes blanked. */
    public static List<String> outlines(String sql) {
        return Arrays.stream(blanked(sql).split(";"))
                .map(statement -> statement.strip().toLowerCase(Locale.ROOT))
                .filter(statement -> !statement.isEmpty())
                .toList();
    }

    static boolean controlsTransactions(String sql) {
        return outlines(sql).stream()
                .anyMatch(outline -> CONTROL.matcher(outline).lookingAt());
    }

    /** The one statement that the text holds, without its semicolon. */
    public static String single(String sql) {
        if (outlines(sql).size() != 1) {
            throw SluiceException.invalid("expected exactly one statement.").withSql(sql);
        }
        int end = blanked(sql).indexOf(';');
        return end < 0 ? sql : sql.substring(0, end);
    }

    private static String blanked(String sql) {
        char[] text = sql.toCharArray();
        for (int at = 0; at < text.length; ) {
            int end = endOfOpaque(sql, at);
            for (int i = at; i < end; i++) {
                // A quoted name keeps its letters, since it may name a function.
                boolean name = sql.charAt(at) == '"' && isWordPart(text[i]);
                text[i] = name ? text[i] : ' ';
            }
            at = Math.max(end, at + 1);
        }
        return new String(text);
    }

    /** The end of the comment, text or quoted name that starts here, or else this place. */
    private static int endOfOpaque(String sql, int at) {
        char first = sql.charAt(at);
        if (sql.startsWith("--", at)) {
            int end = at;
            while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
                end++;
            }
            return end;
        } else if (sql.startsWith("/*", at)) {
            return endOfComment(sql, at);
        } else if (first == '"' || first == '\'') {
            boolean escapes = first == '\'' && sql.regionMatches(true, at - 1, "e", 0, 1) && startsWord(sql, at - 1);
            return endOfQuote(sql, at, escapes);
        } else if (first == '$' && startsWord(sql, at)) {
            Matcher tag = DOLLAR_QUOTE.matcher(sql).region(at, sql.length());
            if (tag.lookingAt()) {
                int close = sql.indexOf(tag.group(), tag.end());
                return close < 0 ? sql.length() : close + tag.group().length();
            }
        }
        return at;
    }

    private static int endOfQuote(String sql, int start, boolean escapes) {
        char quote = sql.charAt(start);
        for (int at = start + 1; at < sql.length(); at++) {
            char next = sql.charAt(at);
            if ((escapes && next == '\\') || (next == quote && at + 1 < sql.length() && sql.charAt(at + 1) == quote)) {
                at++;
            } else if (next == quote) {
                return at + 1;
            }
        }
        return sql.length();
    }

    private static int endOfComment(String sql, int start) {
        int depth = 1;
        int at = start + 2;
        while (depth > 0 && at < sql.length()) {
            int change = sql.startsWith("/*", at) ? 1 : sql.startsWith("*/", at) ? -1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        }
        return at;
    }

    private static boolean startsWord(String sql, int at) {
        return at == 0 || !isWordPart(sql.charAt(at - 1));
    }

    private static boolean isWordPart(char letter) {
        return Character.isLetterOrDigit(letter) || letter == '_' || letter == '$';
    }
}
