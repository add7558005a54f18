package dev.sluice.connectors.file.cell;

import dev.sluice.connectors.RowWriter;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one column into values of its type. */
public interface CellReader {
    /** Writes the cell's value and returns null, or writes nothing and says why it does not fit. */
    @Nullable
    Misfit read(Row row, int index, RowWriter out);

    /**
     * Why a value does not fit.
     *
     * @param problem continues a sentence that starts with the value
     * @param remedy what can be done besides correcting the value
     */
    record Misfit(String problem, String remedy) {
        static Misfit not(String what) {
            return new Misfit("is not " + what, "declare the column as text in \"types\"");
        }
    }
}
