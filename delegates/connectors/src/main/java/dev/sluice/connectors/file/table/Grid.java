package dev.sluice.connectors.file.table;

import dev.sluice.connectors.file.cell.Conventions;
import dev.sluice.connectors.file.cell.Row;
import java.util.List;

/** Rows of cells with no header or types yet: all that a file format has to supply. */
public interface Grid {
    /** The file, and the sheet if it has any, as messages name it. */
    String name();

    /** What messages call a row: "line" or "row". */
    String rowWord();

    Conventions conventions();

    List<String> notes();

    /** Starts a pass from the top. Several may be under way at once. */
    Cursor open();

    default String place(long row) {
        return rowWord() + " " + row + " of " + name();
    }

    interface Cursor extends AutoCloseable {
        /** Fills the row with the next one, or returns false at the end. */
        boolean next(Row row);

        @Override
        void close();
    }
}
