package dev.sluice.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.sluice.sql.Column;
import dev.sluice.sql.Values;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV with a header, in which NULL is an empty cell and empty text is {@code ""}. */
final class CsvTable implements TablePrinter {
    private final List<Column> columns;
    private final ZoneId zone;
    private final PrintWriter out;
    private @Nullable CsvWriter csv;

    CsvTable(List<Column> columns, ZoneId zone, PrintWriter out) {
        this.columns = columns;
        this.zone = zone;
        this.out = out;
    }

    private CsvWriter started() {
        if (csv == null) {
            csv = CsvWriter.builder()
                    .bufferSize(0)
                    .lineDelimiter(LineDelimiter.LF)
                    .quoteStrategy(QuoteStrategies.EMPTY)
                    .build(out);
            csv.writeRecord(Column.names(columns));
        }
        return csv;
    }

    @Override
    public void row(List<@Nullable Object> values) {
        started()
                .writeRecord(values.stream()
                        .map(value -> value == null ? null : Values.text(value, zone))
                        .toList());
    }

    @Override
    public void finish(long total) {
        started();
    }
}
