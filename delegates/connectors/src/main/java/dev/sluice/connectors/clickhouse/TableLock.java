package dev.sluice.connectors.clickhouse;

import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Background;
import dev.sluice.connectors.database.Held;
import dev.sluice.connectors.database.Home;
import dev.sluice.connectors.database.Locks;
import dev.sluice.sql.SluiceException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * Takes turns among the Sluice processes that write one table. ClickHouse has no locks, but it runs only one query of
 * a given id at a time, and ends a read-only query whose client has died. So the lock is an idle query.
 */
final class TableLock {
    private static final int SAME_ID_IS_RUNNING = 216;
    private static final Duration AS_LONG_AS_IT_TAKES = Duration.ofDays(365);

    /** Six hours, which frees the lock of a machine that vanished without closing its connections. */
    private static final String IDLE = "select count() from numbers(2160000) where sleepEachRow(0.01)";

    private final ClickHouseSession session;
    private final String id;
    private final String token = UUID.randomUUID().toString();
    private CompletableFuture<Long> idling;

    private TableLock(ClickHouseSession session, String key) {
        this.session = session;
        this.id = ClickHouseSession.OWN_QUERY + "lock-" + Home.digest(key);
        this.idling = idle();
    }

    static Held take(ClickHouseSession session, String key, Work work) {
        TableLock lock = new TableLock(session, key);
        try {
            Locks.await(lock::isHeld, AS_LONG_AS_IT_TAKES, work);
            return lock::release;
        } catch (RuntimeException e) {
            // The request may still be on its way, and would then take the lock for nobody.
            Locks.await(lock::isReleased, Duration.ofSeconds(5), Work.UNWATCHED);
            throw e;
        }
    }

    private CompletableFuture<Long> idle() {
        ClickHouseSession idler =
                session.with("max_block_size", "1").with("max_threads", "1").with("readonly", "2");
        return Background.start(() -> idler.send(IDLE + " and '" + token + "' <> ''", id, Work.UNWATCHED));
    }

    private boolean isHeld() {
        if (idling.isDone()) {
            try {
                Background.result(idling);
            } catch (SluiceException e) {
                if (!ClickHouseErrors.has(e, SAME_ID_IS_RUNNING)) {
                    throw e;
                }
            }
            idling = idle();
        }
        return !session.lookUp("select 1 from system.processes where query_id = '" + id + "' and position(query, '"
                        + token + "') > 0")
                .isEmpty();
    }

    private boolean isReleased() {
        release();
        return idling.isDone();
    }

    private void release() {
        if (!session.kill(id, token)) {
            // Hanging up ends the query too, only later.
            session.http().client().cancelTransportRequest(id);
        }
    }
}
