package dev.sluice.sql.print;

/**
 * Line breaks that can be indented later. They are NUL until the statement is finished, so that indenting never
 * touches a line break inside a literal or a native query.
 */
final class Layout {
    static final String BREAK = "\0";

    private Layout() {}

    /** The text on a new line, one level deeper. */
    static String indented(String text) {
        return (BREAK + text).replace(BREAK, BREAK + "    ");
    }

    static String finished(String text) {
        return text.replace(BREAK, "\n");
    }
}
