package dev.sluice.connectors.clickhouse;

import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Catalog;
import dev.sluice.connectors.database.Locks;
import dev.sluice.connectors.database.Session;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.TableName;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.dialect.Dialects;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps other programs' inserts out of a table while a copy takes its place, where they would be lost. They fail
 * instead. The fence is a constraint that leaves with the old table, and that lapses by itself if Sluice dies.
 */
final class Fence {
    static final String NAME = Catalog.OWN + "_is_appending_try_again";

    private static final Duration LIFE = Duration.ofSeconds(10);
    private static final Duration LONGEST_DRAIN = Duration.ofSeconds(3);
    private static final Duration LONGEST_USE = Duration.ofSeconds(7);
    private static final Duration LONGEST_WAIT_BEFORE = Duration.ofMinutes(10);

    private final Session session;
    private final ClickHouseCatalog catalog;
    private final Dialect dialect = Dialects.CLICKHOUSE;
    private final TableName table;
    private long raisedAt;

    Fence(Session session, ClickHouseCatalog catalog, TableName table) {
        this.session = session;
        this.catalog = catalog;
        this.table = table;
    }

    /** On return, nothing is changing the table. */
    void raise(Work work) {
        // Long changes are waited for first, so that the fence stands only for a moment.
        require(Locks.await(() -> changes(Duration.ofSeconds(1)).isEmpty(), LONGEST_WAIT_BEFORE, work));
        raisedAt = System.nanoTime();
        long now = Long.parseLong(session.list("select toUnixTimestamp(now())").get(0));
        session.run(
                "alter table " + dialect.quote(table) + " add constraint " + NAME + " check toUnixTimestamp(now()) > "
                        + (now + LIFE.toSeconds()),
                work);
        // An insert that began before the fence does not see it. One that began after it ends by itself.
        Set<String> earlier = new HashSet<>(changes(Duration.ZERO));
        require(Locks.await(
                () -> earlier.isEmpty() || Collections.disjoint(earlier, changes(Duration.ZERO)), LONGEST_DRAIN, work));
    }

    void requireStanding() {
        require(System.nanoTime() - raisedAt < LONGEST_USE.toNanos());
    }

    void lower() {
        session.tidy("alter table " + dialect.quote(table) + " drop constraint if exists " + NAME);
    }

    /**
     * The running inserts that may reach the table, and its unfinished mutations. The server does not tell an insert's
     * table, so that is any that names it, or any at all where another table passes rows on to it.
     */
    private List<String> changes(Duration age) {
        String name = dialect.string(table.name().matches("[\\p{L}\\p{N}_]+") ? table.name() : "");
        return session.list("select query_id from system.processes where query_kind in ('Insert', 'AsyncInsertFlush')"
                + " and not startsWith(query_id, '" + ClickHouseSession.OWN_QUERY + "') and elapsed >= "
                + age.toSeconds()
                + " and (position(query, " + name + ") > 0 or (select count() from system.tables"
                + " where engine in ('MaterializedView', 'Distributed', 'Buffer', 'Alias')"
                + " and position(create_table_query, " + name + ") > 0) > 0)"
                + " union all select mutation_id from system.mutations where " + catalog.is(table, "table")
                + " and not is_done");
    }

    private void require(boolean inTime) {
        if (!inTime) {
            throw new SluiceException(
                    Code.TRANSIENT,
                    "another writer keeps " + table + " busy, and an atomic append needs a moment alone with it."
                            + " Try again, or set atomic to false for a plain insert.",
                    null);
        }
    }
}
