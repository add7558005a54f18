package dev.sluice.connectors.file.cell;

import dev.sluice.sql.Values;

/** A value that a note can point at. */
record Sample(String text, long row) {
    private static final int LONGEST_KEPT = 200;

    static Sample of(Row row, int index) {
        String text = row.text(index);
        return new Sample(text.substring(0, Math.min(text.length(), LONGEST_KEPT)), row.number());
    }

    @Override
    public String toString() {
        return Values.shown(text) + " in row " + row;
    }
}
