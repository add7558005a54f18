package dev.sluice.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.dialect.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;

/** Writes to a database with transactions, where the rows and the activation's mark commit together. */
public abstract class TransactionalWrites<S extends JdbcSession> implements Writes {
    protected final NativeTypes types;
    protected final Dialect dialect;
    private final Catalog catalog;
    private final Supplier<S> sessions;
    private final Marks marks;

    protected TransactionalWrites(NativeTypes types, Catalog catalog, Supplier<S> sessions) {
        this.types = types;
        this.dialect = types.dialect();
        this.catalog = catalog;
        this.sessions = sessions;
        this.marks = new Marks(catalog);
    }

    /** Bulk-loads a table. It is fresh when this transaction created it. */
    protected abstract long load(S session, TableName table, boolean fresh, Layout layout, RowSource rows, Work work);

    /** Whether rows can be bulk-loaded straight into the table that exists. */
    protected abstract boolean loadsDirectly(Layout layout);

    /** A name for a table that only this session sees, and that lasts no longer than its work. */
    protected abstract TableName temporary();

    /** The start of the statement that creates it, up to its columns, and what follows them. */
    protected abstract String createTemporary(String columns);

    /** Replaces the rows of a table that exists, and commits them with the mark. */
    protected abstract long replace(S session, Definition target, Layout layout, Rows rows, Mark mark, Work work);

    /** Prepares a table that later statements will query. */
    protected void staged(S session, TableName table) {}

    @Override
    public final long write(Write write, Work work) {
        return once(write.activation(), Home.key(dialect, write.table()), work, (session, mark) -> {
            Optional<Definition> target = catalog.target(session, write.table());
            if (target.isEmpty()) {
                return createTarget(session, catalog.place(session, write.table()), write.rows(), mark, work);
            }
            Layout layout = Layout.of(types, target.get(), write.rows());
            return switch (write.mode()) {
                case REPLACE -> replace(session, target.get(), layout, write.rows(), mark, work);
                case APPEND -> mark.commit(work, () -> append(session, layout, write.rows(), work));
            };
        });
    }

    @Override
    public final void truncate(String activation, TableName table, Work work) {
        once(activation, Home.key(dialect, table), work, (session, mark) -> {
            Definition target = catalog.target(session, table).orElseThrow(() -> catalog.noSuchTable(session, table));
            String sql = "truncate table " + dialect.quote(target.name());
            return mark.commit(work, () -> session.run(sql, work));
        });
    }

    @Override
    public final OptionalLong execute(String activation, List<String> statements, Work work) {
        long rows = once(activation, "execute " + activation, work, (session, mark) -> {
            statements.forEach(session::admit);
            if (statements.stream().noneMatch(Outlines::controlsTransactions)) {
                try {
                    return mark.commit(work, () -> runAll(session, statements, work));
                } catch (SluiceException e) {
                    if (!session.needsOwnTransaction(e)) {
                        throw e;
                    }
                }
            }
            work.note(
                    "these statements cannot share one transaction, so a retry after a failure starts from the first.");
            long changed = runAll(session, statements, work);
            session.tidy("commit");
            return mark.commit(work, () -> changed);
        });
        return rows < 0 ? OptionalLong.empty() : OptionalLong.of(rows);
    }

    private long runAll(S session, List<String> statements, Work work) {
        long total = -1;
        for (String sql : statements) {
            long changed = session.run(sql, work);
            total = changed < 0 ? total : Math.max(total, 0) + changed;
        }
        session.reclaim();
        return total;
    }

    @Override
    public final Database.Staged stage(String key, Rows rows, Work work) {
        try (S session = sessions.get()) {
            TableName table = marks.home(session).staging(key);
            try (Held lock = session.lock(Home.key(dialect, table), work)) {
                return new Database.Staged(table, session.transaction(work, () -> {
                    session.keep("drop table if exists " + dialect.quote(table));
                    long count = create(session, table, Layout.ofNew(types, table, rows), rows, work);
                    staged(session, table);
                    return count;
                }));
            }
        }
    }

    @Override
    public final void dropStaging(String keyPrefix) {
        try (S session = sessions.get()) {
            for (TableName table :
                    Home.startingWith(session, catalog, marks.home(session).staging(keyPrefix))) {
                session.keep("drop table if exists " + dialect.quote(table));
            }
        }
    }

    private long once(String activation, String target, Work work, ToLongBiFunction<S, Mark> change) {
        try (S session = sessions.get()) {
            Mark mark = marks.of(session, activation, target);
            try (Held lock = session.lock(target, work)) {
                return mark.find().orElseGet(() -> change.applyAsLong(session, mark));
            }
        }
    }

    private long createTarget(S session, TableName table, Rows rows, Mark mark, Work work) {
        String schema = requireNonNull(table.schema());
        boolean newSchema = catalog.schema(session, schema).isEmpty();
        // Two transactions cannot both create the schema, so the second waits, and then finds it.
        try (Held lock = newSchema ? session.lock("schema " + Names.fold(schema), work) : Held.NOTHING) {
            return mark.commit(work, () -> {
                if (newSchema) {
                    session.run("create schema if not exists " + dialect.quote(schema), work);
                }
                long count = create(session, table, Layout.ofNew(types, table, rows), rows, work);
                sign(session, table);
                return count;
            });
        }
    }

    protected final void sign(S session, TableName table) {
        session.keep("comment on table " + dialect.quote(table) + " is " + dialect.string(Definition.MADE_BY_SLUICE));
    }

    /** Creates a table with the layout's columns, and fills it. */
    protected final long create(S session, TableName table, Layout layout, Rows rows, Work work) {
        String create = "create table " + dialect.quote(table);
        long count;
        if (rows instanceof QueryRows query) {
            count = session.run(create + " as " + layout.select(query), work);
        } else {
            session.run(create + " (" + layout.declarations() + ")", work);
            count = load(session, table, true, layout, (RowSource) rows, work);
        }
        keepLongNames(session, table, layout.slots());
        return count;
    }

    private long append(S session, Layout layout, Rows rows, Work work) {
        if (rows instanceof RowSource source && loadsDirectly(layout)) {
            return load(session, layout.table(), false, layout, source, work);
        }
        return session.run(insert(layout, readyToInsert(session, layout, rows, work)), work);
    }

    /** Adds the columns that the target lacks, and gives the query that reads the rows as it takes them. */
    protected final String readyToInsert(S session, Layout layout, Rows rows, Work work) {
        String select = rows instanceof QueryRows query
                        && !query.summarizes()
                        && layout.added().isEmpty()
                ? layout.select(query)
                : spool(session, layout, rows, work);
        addColumns(session, layout, work);
        return select;
    }

    /**
     * Puts the rows in a temporary table, and gives the query that reads them as the target takes them. For a query
     * that is {@code create table as}, which may run in parallel where {@code insert} may not.
     */
    protected final String spool(S session, Layout layout, Rows rows, Work work) {
        String table = dialect.quote(temporary());
        if (rows instanceof QueryRows query) {
            session.run(createTemporary("") + " as " + layout.select(query), work);
            return "select * from " + table;
        }
        Layout spooled = layout.spooled();
        session.run(createTemporary(" (" + spooled.declarations() + ")"), work);
        load(session, temporary(), true, spooled, (RowSource) rows, work);
        return layout.from(spooled.columns()).selectFromTable(table);
    }

    protected final String insert(Layout layout, String select) {
        return "insert into " + dialect.quote(layout.table()) + " " + layout.columnList() + " " + select;
    }

    protected final void addColumns(S session, Layout layout, Work work) {
        for (Slot slot : layout.added()) {
            session.run(
                    "alter table " + dialect.quote(layout.table()) + " add column " + layout.declaration(slot), work);
        }
        keepLongNames(session, layout.table(), layout.added());
    }

    /** A name that the database would cut is stored shortened, with the whole of it as the column's comment. */
    private void keepLongNames(S session, TableName table, List<Slot> slots) {
        for (Slot slot : slots) {
            if (!dialect.storedName(slot.name()).equals(slot.name())) {
                session.keep("comment on column " + dialect.quote(table) + "." + dialect.quote(slot.name()) + " is "
                        + dialect.string(slot.name()));
            }
        }
    }
}
