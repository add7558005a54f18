package dev.sluice.connectors.file.cell;

/**
 * What the origin of some rows says about how to read them.
 *
 * @param pointByDefault 1.234 is a decimal unless something shows otherwise, as in a comma-separated file
 * @param keepsEmptyRows a row of empty cells was meant, and is not just spacing
 * @param verbatim the declared columns were written by Sluice, so {@code ""} is an empty text
 */
public record Conventions(boolean pointByDefault, boolean keepsEmptyRows, boolean verbatim) {}
