package dev.sluice.connectors.clickhouse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.connectors.database.Layout;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.TableName;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.dialect.Dialects;
import java.util.function.Supplier;

/** One write to one table, under its lock: the rows are built aside, and then appear by one exchange of names. */
record Publication(
        ClickHouseSession session,
        ClickHouseCatalog catalog,
        Workshop workshop,
        ClickHouseMarks marks,
        String activation,
        Work work) {
    private static final Dialect DIALECT = Dialects.CLICKHOUSE;

    long create(Layout layout, Rows rows) {
        TableName next = workshop.create(layout);
        long count = workshop.fill(next, layout, rows);
        String database = requireNonNull(layout.table().schema());
        if (!catalog.schemas(session).contains(database)) {
            session.run("create database if not exists " + DIALECT.quote(database), work);
        }
        return publish(
                next, count, () -> "rename table " + DIALECT.quote(next) + " to " + DIALECT.quote(layout.table()));
    }

    long replace(Layout layout, Rows rows) {
        TableName next = workshop.copyOf(layout.table());
        workshop.addColumns(next, layout);
        return publish(next, workshop.fill(next, layout, rows), () -> exchange(next, layout.table()));
    }

    long append(Layout layout, Rows rows) {
        TableName target = layout.table();
        TableName fresh = workshop.copyOf(target);
        workshop.addColumns(fresh, layout);
        long count = workshop.fill(fresh, layout, rows);
        if (count == 0 && layout.added().isEmpty()) {
            return markDone(0);
        }
        TableName next = workshop.copyOf(target);
        Fence fence = new Fence(session, catalog, target);
        try {
            fence.raise(work);
            // The old rows go first, since engines such as ReplacingMergeTree keep the row that came last.
            workshop.link(target, next);
            workshop.addColumns(next, layout);
            workshop.link(fresh, next);
            return publish(next, count, () -> {
                fence.requireStanding();
                return exchange(next, target);
            });
        } catch (RuntimeException e) {
            fence.lower();
            throw e;
        }
    }

    /** Not atomic. The rows are still gathered and checked first, so that a bad value leaves the target alone. */
    long insert(Layout layout, Rows rows, WriteMode mode) {
        TableName fresh = workshop.plainCopyOf(layout.table());
        workshop.addColumns(fresh, layout);
        long count = workshop.fill(fresh, layout, rows);
        workshop.addColumns(layout.table(), layout);
        if (mode == WriteMode.REPLACE) {
            empty(layout.table());
        }
        String columns =
                layout.slots().stream().map(slot -> DIALECT.quote(slot.name())).collect(joining(", "));
        session.run(
                "insert into " + DIALECT.quote(layout.table()) + " (" + columns + ") select " + columns + " from "
                        + DIALECT.quote(fresh),
                work);
        return markDone(count);
    }

    long truncate(TableName target, Storage storage) {
        if (storage.obstacle(WriteMode.REPLACE).isPresent()) {
            empty(target);
            return markDone(0);
        }
        TableName next = workshop.copyOf(target);
        return publish(next, 0, () -> exchange(next, target));
    }

    /** On a Distributed table, the server would drop the rows that wait to be sent, keep the rest and not complain. */
    private void empty(TableName target) {
        String engine = catalog.storage(session, target).map(Storage::engine).orElse("");
        if (engine.equals("Distributed") || engine.equals("Buffer") || engine.equals("Merge")) {
            throw SluiceException.invalid(target + " cannot be emptied: its engine, " + engine
                    + ", keeps its rows in other tables. Empty those, and append to this one.");
        }
        session.run("truncate table " + DIALECT.quote(target), work);
    }

    private long markDone(long count) {
        marks.done(activation, "", count);
        return count;
    }

    private static String exchange(TableName next, TableName target) {
        return "exchange tables " + DIALECT.quote(next) + " and " + DIALECT.quote(target);
    }

    private long publish(TableName next, long count, Supplier<String> statement) {
        String uuid = catalog.storage(session, next)
                .orElseThrow(
                        () -> new SluiceException(Code.TRANSIENT, "another run took over the table. Try again.", null))
                .uuid();
        marks.intend(activation, uuid, count);
        work.moved(0);
        String sql = statement.get();
        work.sending(sql);
        // A cancel could only leave it unknown whether this happened.
        session.keep(sql);
        marks.done(activation, uuid, count);
        return count;
    }
}
