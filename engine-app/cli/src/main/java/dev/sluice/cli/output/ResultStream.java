package dev.sluice.cli.output;

import dev.sluice.connectors.ValueWriter;
import dev.sluice.sql.Column;
import dev.sluice.sql.SluiceException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes a query's rows to a printer, and stops the query when nobody reads the output any more. */
public final class ResultStream extends ValueWriter {
    private static final int ROWS_BETWEEN_LOOKS = 4096;

    private final TablePrinter printer;
    private final PrintWriter out;
    private final List<@Nullable Object> values = new ArrayList<>();
    private long count;

    public ResultStream(List<Column> columns, TablePrinter printer, PrintWriter out) {
        super(columns);
        this.printer = printer;
        this.out = out;
    }

    @Override
    protected void value(int column, @Nullable Object value) {
        values.add(value);
    }

    @Override
    protected void row() {
        printer.row(values);
        values.clear();
        if (++count % ROWS_BETWEEN_LOOKS == 0 && out.checkError()) {
            throw new SluiceException(
                    SluiceException.Code.CANCELLED, "the output was closed before the last row.", null);
        }
    }

    public void finish() {
        printer.finish(count);
    }
}
