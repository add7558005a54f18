package dev.sluice.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.sluice.testing.TestFlow;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.Stream;

/** Writes TPC-H tables as CSV with a header. */
final class TpchFiles {
    private TpchFiles() {}

    /** @return the columns with their types, as SQL and the "types" setting both take them */
    static <E extends TpchEntity> String write(TpchTable<E> table, double scale, long mostRows, Path folder) {
        try (Writer out = Files.newBufferedWriter(folder.resolve(table.getTableName() + ".csv"))) {
            out.write(table.getColumns().stream().map(TpchColumn::getColumnName).collect(joining(",", "", "\n")));
            Iterator<E> rows = table.createGenerator(scale, 1, 1).iterator();
            for (long count = 0; count < mostRows && rows.hasNext(); count++) {
                out.write(Stream.of(rows.next().toLine().split("\\|"))
                        .map(cell -> cell.contains(",") || !cell.equals(cell.strip()) ? '"' + cell + '"' : cell)
                        .collect(joining(",", "", "\n")));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return table.getColumns().stream()
                .map(column -> column.getColumnName() + " " + type(column))
                .collect(joining(", "));
    }

    private static String type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case INTEGER, IDENTIFIER -> "bigint";
            case DATE -> "date";
            case DOUBLE -> "decimal(15, 2)";
            case VARCHAR -> "text";
        };
    }

    /** The flow that loads a table's file. With no types, Sluice finds them. */
    static Path loading(String table, String types, String connection, Path folder) {
        return new TestFlow("load")
                .step("file", "source", "file", table + ".csv", "types", types)
                .step("save", "sink", "connection", connection, "table", table, "mode", "replace")
                .writeTo(folder);
    }
}
