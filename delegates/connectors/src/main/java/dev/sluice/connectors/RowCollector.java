package dev.sluice.connectors;

import dev.sluice.sql.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the first rows in memory and counts the rest. */
public final class RowCollector extends ValueWriter {
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private final long limit;
    private final @Nullable Object[] current;
    private long count;

    public RowCollector(List<Column> columns, long limit) {
        super(columns);
        this.limit = limit;
        this.current = new Object[columns.size()];
    }

    public static List<List<@Nullable Object>> all(RowSource source, Work work) {
        RowCollector collector = new RowCollector(source.columns(), Long.MAX_VALUE);
        source.writeTo(collector, work);
        return collector.rows();
    }

    /** Reads every row and keeps none. */
    public static long drain(RowSource source, Work work) {
        return source.writeTo(new RowCollector(source.columns(), 0), work);
    }

    public List<List<@Nullable Object>> rows() {
        return rows;
    }

    public long count() {
        return count;
    }

    @Override
    protected void value(int column, @Nullable Object value) {
        current[column] = value;
    }

    @Override
    protected void row() {
        if (count++ < limit) {
            rows.add(Arrays.asList(current.clone()));
        }
    }
}
