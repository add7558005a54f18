package dev.sluice.sql.function;

/** How tightly an operator binds, loosest first. */
public enum Precedence {
    OR,
    AND,
    NOT,
    COMPARISON,
    SUM,
    PRODUCT,
    ATOM
}
