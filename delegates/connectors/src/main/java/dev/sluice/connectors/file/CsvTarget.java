package dev.sluice.connectors.file;

import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.connectors.file.csv.CsvOutput;
import dev.sluice.connectors.file.csv.ExistingCsv;
import dev.sluice.connectors.file.publish.Publisher;
import dev.sluice.sql.Column;
import dev.sluice.sql.SluiceException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** A CSV or TSV file as the target of a sink. */
public final class CsvTarget {
    private CsvTarget() {}

    /**
     * Writes the rows, which may come from the file itself. The file changes at one stroke, and a repeat of the
     * activation changes nothing.
     *
     * @param marksFolder holds locks and the record of activations; all writers of a file must share it
     * @return the number of rows that this activation wrote
     */
    public static long write(
            Path file,
            String shownName,
            WriteMode mode,
            RowSource rows,
            ZoneId zone,
            String activation,
            Path marksFolder,
            Work work) {
        boolean append = mode == WriteMode.APPEND;
        return Publisher.publish(file, shownName, append, activation, marksFolder, work, out -> {
            Optional<ExistingCsv> old = append ? ExistingCsv.at(file, shownName) : Optional.empty();
            return old.isPresent()
                    ? old.get().writeWith(rows, zone, out, work)
                    : CsvOutput.writeNew(file, shownName, rows, zone, out, work);
        });
    }

    /** The columns that an append can fill; empty when there is no file or nothing in it. */
    public static Optional<List<String>> header(Path file) {
        return ExistingCsv.at(file, String.valueOf(file.getFileName())).map(ExistingCsv::header);
    }

    /** The whole file in its own column order, with the written columns' names, types and values as they were given. */
    public static FileRows readBack(Path file, String shownName, List<Column> written, ZoneId zone, Work work) {
        return ExistingCsv.at(file, shownName)
                .orElseThrow(() ->
                        SluiceException.data("the file " + shownName + " was emptied or removed after it was written."))
                .read(written, zone, work);
    }
}
