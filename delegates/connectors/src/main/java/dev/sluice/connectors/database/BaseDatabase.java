package dev.sluice.connectors.database;

import static java.util.stream.Collectors.joining;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.sql.dialect.Dialect;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** What is the same for every database: names, the refusal to write when read-only, and reads as row sources. */
public abstract class BaseDatabase implements Database {
    private final String name;
    private final boolean readOnly;
    private final Catalog catalog;

    protected BaseDatabase(String name, boolean readOnly, Catalog catalog) {
        this.name = name;
        this.readOnly = readOnly;
        this.catalog = catalog;
    }

    protected abstract Session session();

    protected abstract Writes writes();

    /** A query's column in the exact type that {@link #stream} decodes. */
    protected abstract String exported(String column, Type type);

    /** Runs a query whose columns are {@link #exported}, and decodes its rows. */
    protected abstract void stream(String sql, RowFeed feed, Work work);

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final Dialect dialect() {
        return catalog.dialect;
    }

    @Override
    public final boolean readOnly() {
        return readOnly;
    }

    @Override
    public final Optional<Table> table(TableName table) {
        try (Session session = session()) {
            return catalog.find(session, table).map(Definition::table);
        }
    }

    @Override
    public final List<TableName> tables() {
        try (Session session = session()) {
            List<String> usual = catalog.searchPath(session).stream().limit(1).toList();
            return catalog.names(session, null).stream()
                    .filter(table -> !Catalog.isOwn(table))
                    .map(table -> usual.contains(table.schema()) ? new TableName(null, table.name()) : table)
                    .sorted(Comparator.comparing(TableName::toString))
                    .toList();
        }
    }

    @Override
    public final TableName resolve(TableName table) {
        try (Session session = session()) {
            return catalog.find(session, table).map(Definition::name).orElseGet(() -> catalog.place(session, table));
        }
    }

    @Override
    public final List<StoredColumn> describe(String nativeQuery) {
        List<Slot> slots;
        try (Session session = session()) {
            slots = catalog.describe(session, nativeQuery);
        }
        Set<String> seen = new HashSet<>();
        for (Slot slot : slots) {
            if (!seen.add(Names.fold(slot.name()))) {
                throw SluiceException.invalid("the query has two columns named " + Names.quoted(slot.name())
                                + ". Give one of them another name with \"as\".")
                        .withSql(nativeQuery);
            }
        }
        return slots.stream().map(Slot::stored).toList();
    }

    @Override
    public final RowSource read(QueryRows query) {
        String sql = query.columns().stream()
                .map(column -> exported(Layout.reference(dialect(), column), column.type()))
                .collect(joining(", ", "select ", " from " + Layout.subquery(query)));
        return new RowSource() {
            @Override
            public List<Column> columns() {
                return query.columns();
            }

            @Override
            public long writeTo(RowWriter out, Work work) {
                RowFeed feed = new RowFeed(query.columns(), out, work);
                stream(sql, feed, work);
                return feed.finish();
            }
        };
    }

    @Override
    public final Staged stage(String key, Rows rows, Work work) {
        return permittedWrites().stage(key, rows, work);
    }

    @Override
    public final void dropStaging(String keyPrefix) {
        if (!readOnly) {
            writes().dropStaging(keyPrefix);
        }
    }

    @Override
    public final long write(Write write, Work work) {
        Writes writes = permittedWrites();
        return writes.write(
                new Write(write.activation(), qualified(write.table()), write.mode(), write.rows(), write.atomic()),
                work);
    }

    @Override
    public final void truncate(String activation, TableName table, Work work) {
        permittedWrites().truncate(activation, qualified(table), work);
    }

    @Override
    public final OptionalLong execute(String activation, List<String> statements, Work work) {
        return permittedWrites().execute(activation, statements, work);
    }

    private TableName qualified(TableName table) {
        return table.schema() == null ? resolve(table) : table;
    }

    private Writes permittedWrites() {
        if (readOnly) {
            throw SluiceException.invalid(Failures.readOnly(name));
        }
        return writes();
    }
}
