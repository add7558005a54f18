package dev.sluice.sql.syntax;

import org.jspecify.annotations.Nullable;

/**
 * @param text a word or symbol as typed, or a quoted name without its quotes
 * @param value what a constant stands for
 */
record Token(Kind kind, String text, @Nullable Object value, int at) {
    enum Kind {
        WORD,
        QUOTED_NAME,
        CONSTANT,
        SYMBOL,
        END
    }

    /** Whether it is this keyword or symbol. */
    boolean is(String spelling) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(spelling);
    }
}
