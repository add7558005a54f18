package dev.sluice.cli.output;

import dev.sluice.sql.Column;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

public enum Format {
    TABLE,
    JSON,
    CSV;

    /** @param data whether these are a user's rows, whose types and number a table shows too */
    public TablePrinter printer(List<Column> columns, boolean data, ZoneId zone, PrintWriter out) {
        return switch (this) {
            case TABLE -> new TextTable(columns, data, zone, out);
            case JSON -> new JsonTable(columns, zone, out);
            case CSV -> new CsvTable(columns, zone, out);
        };
    }

    /** Prints a listing of Sluice's own. */
    public void print(List<Column> columns, List<List<@Nullable Object>> rows, ZoneId zone, PrintWriter out) {
        TablePrinter printer = printer(columns, false, zone, out);
        rows.forEach(printer::row);
        printer.finish(rows.size());
    }
}
