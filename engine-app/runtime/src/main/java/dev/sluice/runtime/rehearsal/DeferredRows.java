package dev.sluice.runtime.rehearsal;

import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.Type;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A file's columns, with rows that are looked for only when they are read, and are none in a rehearsal. */
record DeferredRows(List<Column> columns, List<String> notes, Supplier<Optional<FileRows>> file) implements FileRows {
    @Override
    public FileRows only(List<String> names) {
        return new DeferredRows(
                names.stream()
                        .map(name -> Names.find(columns, Column::name, name).orElseThrow())
                        .toList(),
                notes,
                file);
    }

    @Override
    public FileRows asText(Set<String> names) {
        List<Column> retyped = columns.stream()
                .map(column -> names.contains(column.name()) ? new Column(column.name(), Type.TEXT) : column)
                .toList();
        return new DeferredRows(retyped, notes, () -> file.get().map(rows -> rows.asText(names)));
    }

    @Override
    public long writeTo(RowWriter out, Work work) {
        return file.get()
                .map(rows -> rows.only(Column.names(columns)).writeTo(out, work))
                .orElse(0L);
    }
}
