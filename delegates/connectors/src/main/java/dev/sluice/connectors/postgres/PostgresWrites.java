package dev.sluice.connectors.postgres;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Catalog;
import dev.sluice.connectors.database.Definition;
import dev.sluice.connectors.database.Layout;
import dev.sluice.connectors.database.Mark;
import dev.sluice.connectors.database.Session;
import dev.sluice.connectors.database.TransactionalWrites;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import java.util.List;
import java.util.function.Supplier;

/**
 * Writes to PostgreSQL. A stream may come from the target itself, on another connection, so no lock that stops
 * readers is taken until the stream has ended.
 */
final class PostgresWrites extends TransactionalWrites<PostgresSession> {
    private static final TableName TEMPORARY = new TableName("pg_temp", Catalog.OWN + "_rows");

    PostgresWrites(PostgresTypes types, Catalog catalog, Supplier<PostgresSession> sessions) {
        super(types, catalog, sessions);
    }

    @Override
    protected long load(
            PostgresSession session, TableName table, boolean fresh, Layout layout, RowSource rows, Work work) {
        String options = fresh ? "(format binary, freeze)" : "(format binary)";
        return session.copy(
                "copy " + dialect.quote(table) + " " + layout.columnList() + " from stdin " + options,
                work,
                (api, sql) -> {
                    CopyEncoder encoder = new CopyEncoder(layout, api.copyIn(sql), e -> session.failure(e, sql));
                    rows.writeTo(encoder, work);
                    return encoder.finish();
                });
    }

    @Override
    protected boolean loadsDirectly(Layout layout) {
        return layout.encodable() && layout.added().isEmpty();
    }

    @Override
    protected TableName temporary() {
        return TEMPORARY;
    }

    @Override
    protected String createTemporary(String columns) {
        return "create temporary table " + dialect.quote(TEMPORARY) + columns + " on commit drop";
    }

    /** Without statistics, a join on the table is planned blind. */
    @Override
    protected void staged(PostgresSession session, TableName table) {
        session.keep("analyze " + dialect.quote(table));
    }

    @Override
    protected long replace(PostgresSession session, Definition target, Layout layout, Rows rows, Mark mark, Work work) {
        TableSwap swap =
                new TableSwap(session, dialect, target.name(), mark.home().scratch(mark.target()));
        if (!target.madeBySluice() || !layout.recreatesTable() || !swap.losesNothing()) {
            return mark.commit(work, () -> replaceInPlace(session, layout, rows, work));
        }
        String next = dialect.quote(swap.next());
        try {
            long count = session.transaction(work, () -> {
                session.keep("drop table if exists " + next);
                long created = create(session, swap.next(), layout, rows, work);
                sign(session, swap.next());
                return created;
            });
            // Every snapshot sees the frozen rows of a COPY.
            boolean visible = rows instanceof RowSource || swap.outwaitOlderSnapshots(count, work);
            return mark.commit(work, () -> {
                if (!(visible && swap.attempt(count, work))) {
                    QueryRows copy = new QueryRows("select * from " + next, layout.columns(), false);
                    replaceInPlace(session, layout.from(copy.columns()), copy, work);
                    session.keep("drop table " + next);
                }
                return count;
            });
        } catch (RuntimeException e) {
            if (session.usable()) {
                session.tidy("drop table if exists " + next);
            }
            throw e;
        }
    }

    /** Deletes and inserts, which every reader sees as one change and which leaves all else about the table alone. */
    private long replaceInPlace(PostgresSession session, Layout layout, Rows rows, Work work) {
        String table = dialect.quote(layout.table());
        boolean referenced = isReferenced(session, layout.table());
        // Without it, rows that another writer commits meanwhile would be mixed with the new ones.
        session.send("lock table " + table + " in share row exclusive mode", work);
        if (rows instanceof RowSource source && loadsDirectly(layout) && !referenced) {
            session.run("delete from " + table, work);
            return load(session, layout.table(), false, layout, source, work);
        }
        String select = readyToInsert(session, layout, rows, work);
        // In one statement the query still sees the old rows, and foreign keys are checked against the new ones.
        // The condition makes the delete finish first, which unique indexes need.
        return session.run(
                "with _deleted as (delete from " + table + " returning 1) "
                        + insert(
                                layout,
                                "select * from (" + select + ") as _new where (select count(*) from _deleted) >= 0"),
                work);
    }

    /** Whether foreign keys point at the table. One that would pass the delete on to another table is refused. */
    private boolean isReferenced(Session session, TableName table) {
        List<List<String>> keys = session.lookUp("select cast(conrelid as regclass), confdeltype in ('c', 'n', 'd')"
                + " and conrelid <> confrelid from pg_constraint where contype = 'f' and confrelid = cast("
                + dialect.string(dialect.quote(table)) + " as regclass)");
        for (List<String> key : keys) {
            if (key.get(1).equals("t")) {
                throw SluiceException.invalid("replacing the rows of " + table + " would delete or change rows of "
                        + key.get(0) + ", through its foreign key. Remove the key's \"on delete\" action, or append.");
            }
        }
        return !keys.isEmpty();
    }
}
