package dev.sluice.connectors.file;

import dev.sluice.connectors.Work;
import dev.sluice.connectors.file.csv.CsvFile;
import dev.sluice.connectors.file.csv.InlineRows;
import dev.sluice.connectors.file.table.Grid;
import dev.sluice.connectors.file.table.Header;
import dev.sluice.connectors.file.table.Survey;
import dev.sluice.connectors.file.xlsx.Sheet;
import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Opens data files, and rows typed by hand, as typed rows. */
public final class DataFiles {
    private DataFiles() {}

    /**
     * Finds the layout and types in one pass over the file, or from its first rows if all types are declared.
     *
     * @param shownName the file as messages name it
     */
    public static FileRows open(Path file, String shownName, FileSettings settings, Work work) {
        Header header = Header.parse(settings.header());
        return Survey.of(grid(file, shownName, settings), header, settings.types(), settings.zone(), work);
    }

    /**
     * Reads CSV text whose first line that is not blank is the header.
     *
     * @param cell applied to the text of each cell, the header's too, before types are found
     */
    public static FileRows inline(String csvText, List<DeclaredType> types, ZoneId zone, UnaryOperator<String> cell) {
        InlineRows rows = new InlineRows(csvText, cell);
        return Survey.of(rows, rows.header(), types, zone, Work.UNWATCHED);
    }

    private static Grid grid(Path file, String name, FileSettings settings) {
        String fileName = Names.fold(String.valueOf(file.getFileName()));
        String extension = fileName.substring(Math.max(0, fileName.lastIndexOf('.')));
        switch (extension) {
            case ".csv", ".tsv", ".txt" -> {
                refuse("sheet", settings.sheet(), name + " is a text file");
                return CsvFile.source(file, name, settings.encoding(), settings.delimiter());
            }
            case ".xlsx", ".xlsm" -> {
                refuse("encoding", settings.encoding(), name + " is a workbook");
                refuse("delimiter", settings.delimiter(), name + " is a workbook");
                return Sheet.of(file, name, settings.sheet());
            }
            default ->
                throw SluiceException.invalid(
                        "cannot read " + name
                                + ": the files that are read end in .csv, .tsv, .txt, .xlsx or .xlsm. Save it as one of those.");
        }
    }

    private static void refuse(String setting, @Nullable String value, String reason) {
        if (value != null && !value.isEmpty()) {
            throw SluiceException.invalid("this setting does not apply, since " + reason + ". Remove it.")
                    .in(setting);
        }
    }
}
