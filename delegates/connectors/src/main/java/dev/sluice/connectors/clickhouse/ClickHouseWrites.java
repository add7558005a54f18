package dev.sluice.connectors.clickhouse;

import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.database.Definition;
import dev.sluice.connectors.database.Held;
import dev.sluice.connectors.database.Home;
import dev.sluice.connectors.database.Layout;
import dev.sluice.connectors.database.Locks;
import dev.sluice.connectors.database.Session;
import dev.sluice.connectors.database.Write;
import dev.sluice.connectors.database.Writes;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.dialect.Dialects;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/** Writes to ClickHouse, which has no transactions: takes the target's lock, and picks the way to publish. */
final class ClickHouseWrites implements Writes {
    private final ClickHouseTypes types;
    private final ClickHouseCatalog catalog;
    private final Dialect dialect = Dialects.CLICKHOUSE;
    private final Supplier<ClickHouseSession> sessions;
    private final Locks locks = new Locks();
    private @Nullable Home home;

    ClickHouseWrites(ClickHouseTypes types, ClickHouseCatalog catalog, Supplier<ClickHouseSession> sessions) {
        this.types = types;
        this.catalog = catalog;
        this.sessions = sessions;
    }

    /** Somebody may have dropped it since it was made. */
    private synchronized Home home(Session session) {
        if (home == null
                || session.list("exists table " + dialect.quote(home.marks())).contains("0")) {
            home = Home.settle(session, catalog, candidate -> ClickHouseMarks.furnish(session, catalog, candidate));
        }
        return home;
    }

    @Override
    public long write(Write write, Work work) {
        return once(write.activation(), write.table(), work, (publication, found) -> {
            if (found.isEmpty()) {
                TableName table = catalog.place(publication.session(), write.table());
                return publication.create(Layout.ofNew(types, table, write.rows()), write.rows());
            }
            Layout layout = Layout.of(types, found.get().definition(), write.rows());
            Optional<String> obstacle = found.get().storage().obstacle(write.mode());
            if (obstacle.isPresent() && write.atomic()) {
                throw SluiceException.invalid(layout.table() + " cannot be written atomically: " + obstacle.get()
                        + ". Set atomic to false for a plain insert.");
            }
            // An atomic append fails other writers' inserts for a moment, which a step can forgo.
            if (obstacle.isPresent() || (!write.atomic() && write.mode() == WriteMode.APPEND)) {
                return publication.insert(layout, write.rows(), write.mode());
            }
            return switch (write.mode()) {
                case REPLACE -> publication.replace(layout, write.rows());
                case APPEND -> publication.append(layout, write.rows());
            };
        });
    }

    @Override
    public void truncate(String activation, TableName table, Work work) {
        once(activation, table, work, (publication, found) -> {
            Target target = found.orElseThrow(() -> catalog.noSuchTable(publication.session(), table));
            return publication.truncate(target.definition().name(), target.storage());
        });
    }

    private record Target(Definition definition, Storage storage) {}

    private long once(
            String activation, TableName table, Work work, ToLongBiFunction<Publication, Optional<Target>> change) {
        ClickHouseSession session = sessions.get();
        Home own = home(session);
        String key = Home.key(dialect, table);
        try (Held local = locks.lock(key, work);
                Held shared = TableLock.take(session, key, work);
                Workshop workshop = new Workshop(session, catalog, own.scratch(key), work)) {
            Optional<Target> target = catalog.target(session, table)
                    .flatMap(
                            found -> catalog.storage(session, found.name()).map(storage -> new Target(found, storage)));
            target.filter(found -> found.storage().fenced())
                    .ifPresent(found ->
                            new Fence(session, catalog, found.definition().name()).lower());
            ClickHouseMarks marks = new ClickHouseMarks(session, own, key);
            return marks.settle(
                            activation,
                            target.map(found -> found.storage().uuid()).orElse("none"))
                    .orElseGet(() -> change.applyAsLong(
                            new Publication(session, catalog, workshop, marks, activation, work), target));
        }
    }

    @Override
    public OptionalLong execute(String activation, List<String> statements, Work work) {
        ClickHouseSession session = sessions.get();
        String key = session.http().database() + " execute " + activation;
        ClickHouseMarks marks = new ClickHouseMarks(session, home(session), key);
        try (Held local = locks.lock(key, work);
                Held shared = TableLock.take(session, key, work)) {
            long rows = marks.settle(activation, "none").orElseGet(() -> {
                ClickHouseSession user = session.forOutlines();
                long written = statements.stream()
                        .mapToLong(sql -> user.run(sql, work))
                        .sum();
                marks.done(activation, "", written);
                return written;
            });
            // The server counts only inserted rows, so none does not mean that nothing changed.
            return rows > 0 ? OptionalLong.of(rows) : OptionalLong.empty();
        }
    }

    @Override
    public Database.Staged stage(String key, Rows rows, Work work) {
        ClickHouseSession session = sessions.get();
        Home own = home(session);
        TableName table = own.staging(key);
        // The name starts as the staging table's does, so that dropStaging sweeps what a killed attempt left.
        try (Held local = locks.lock(key, work);
                Workshop workshop = new Workshop(session, catalog, own.staging(key + "-part"), work)) {
            Layout layout = Layout.ofNew(types, table, rows);
            TableName next = workshop.create(layout);
            long count = workshop.fill(next, layout, rows);
            session.keep(Workshop.drop(table));
            session.run("rename table " + dialect.quote(next) + " to " + dialect.quote(table), work);
            return new Database.Staged(table, count);
        }
    }

    @Override
    public void dropStaging(String keyPrefix) {
        ClickHouseSession session = sessions.get();
        Home.startingWith(session, catalog, home(session).staging(keyPrefix))
                .forEach(table -> session.keep(Workshop.drop(table)));
    }
}
