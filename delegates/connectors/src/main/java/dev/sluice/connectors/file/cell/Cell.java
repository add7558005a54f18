package dev.sluice.connectors.file.cell;

import java.nio.charset.StandardCharsets;

/** A movable view of one cell without the blanks around it. */
final class Cell {
    byte[] bytes = {};
    int from;
    int to;
    Row.Kind kind = Row.Kind.PLAIN;

    /** Moves to a cell, and tells whether anything is in it. */
    boolean moveTo(Row row, int index) {
        bytes = row.bytes;
        int end = row.to(index);
        from = Blanks.skip(bytes, row.from(index), end);
        to = Blanks.skipBack(bytes, from, end);
        kind = row.kind(index);
        return from < to;
    }

    int length() {
        return to - from;
    }

    String text() {
        return new String(bytes, from, length(), StandardCharsets.UTF_8);
    }
}
