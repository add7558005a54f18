package dev.sluice.connectors.postgres;

import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Cancellation;
import dev.sluice.connectors.database.Held;
import dev.sluice.connectors.database.Home;
import dev.sluice.connectors.database.JdbcSession;
import dev.sluice.connectors.database.Outlines;
import dev.sluice.connectors.database.Slot;
import dev.sluice.sql.SluiceException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.postgresql.copy.CopyManager;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** One pooled connection, which goes back to the pool as it came or not at all. */
final class PostgresSession extends JdbcSession {
    private static final int ROWS_PER_FETCH = 2000;
    private static final Pattern READS = Pattern.compile("(select|with|table|values)\\b|\\(");

    private final PostgresPool pool;
    private final PostgresCatalog catalog;
    private final Connection pooled;
    private final BaseConnection driver;
    private boolean ranOutlines;
    private boolean broken;

    PostgresSession(PostgresPool pool, PostgresCatalog catalog) {
        this(pool, catalog, pool.borrow());
    }

    private PostgresSession(PostgresPool pool, PostgresCatalog catalog, Connection pooled) {
        super(pooled);
        this.pool = pool;
        this.catalog = catalog;
        this.pooled = pooled;
        try {
            driver = pooled.unwrap(BaseConnection.class);
        } catch (SQLException e) {
            pool.discard(pooled);
            throw pool.errors().connecting(e);
        }
    }

    interface Copy {
        long run(CopyManager api, String sql) throws SQLException;
    }

    long copy(String sql, Work work, Copy copy) {
        work.sending(sql);
        boolean finished = false;
        try (Cancellation cancel = new Cancellation(work, this::cancelCopy)) {
            long rows = copy.run(driver.getCopyAPI(), sql);
            finished = true;
            return rows;
        } catch (SQLException e) {
            throw failure(e, sql);
        } finally {
            if (!finished) {
                abandon();
            }
        }
    }

    private void cancelCopy() {
        try {
            driver.cancelQuery();
        } catch (SQLException closed) {
            // The copy has ended with its connection.
        }
    }

    /** A connection in the middle of a COPY takes no other statement. Closing it rolls back and frees its locks. */
    private void abandon() {
        broken = true;
        try {
            driver.abort(Runnable::run);
        } catch (SQLException closed) {
            // That was the aim.
        }
    }

    boolean usable() {
        return !broken;
    }

    @Override
    public SluiceException failure(SQLException cause, String sql) {
        return pool.errors().of(cause, sql);
    }

    @Override
    public Held lock(String key, Work work) {
        String id = "(cast('" + HexFormat.fromHexDigitsToLong(Home.digest(key)) + "' as bigint))";
        send("select pg_advisory_lock" + id, work);
        return () -> {
            try {
                keep("select pg_advisory_unlock" + id);
            } catch (SluiceException e) {
                abandon();
            }
        };
    }

    @Override
    public List<Slot> columns(ResultSet result) throws SQLException {
        return catalog.columns(this, result);
    }

    @Override
    public boolean needsOwnTransaction(SluiceException failure) {
        // In turn: vacuum and its like, a procedure that commits, and an enum's label that was only just added.
        return failure.getCause() instanceof SQLException cause
                && Set.of("25001", "2D000", "55P04").contains(PostgresErrors.state(cause));
    }

    /** Once a transaction has run a query, it cannot be made writable. */
    @Override
    protected void forbidWrites() {
        keep("begin read only; select 1");
    }

    @Override
    public void admit(String sql) {
        ranOutlines = true;
    }

    @Override
    public void reclaim() {
        keep("reset role");
    }

    /** The driver fetches in pieces only inside a transaction of its own making. */
    @Override
    protected void fetch(Statement statement, String sql, ResultReader reader) throws SQLException {
        List<String> outlines = Outlines.of(sql);
        boolean reads = outlines.size() == 1 && READS.matcher(outlines.get(0)).lookingAt();
        statement.setFetchSize(ROWS_PER_FETCH);
        pooled.setAutoCommit(!reads);
        super.fetch(statement, sql, reader);
        pooled.setAutoCommit(true);
        if (driver.getTransactionState() == TransactionState.OPEN) {
            keep("commit");
        }
    }

    @Override
    public void close() {
        try {
            if (ranOutlines && !broken) {
                broken = !pooled.getAutoCommit() || driver.getTransactionState() != TransactionState.IDLE;
                if (!broken) {
                    keep("discard all");
                    keep(pool.setUp());
                }
            }
        } catch (SQLException | SluiceException e) {
            broken = true;
        }
        if (broken) {
            pool.discard(pooled);
            return;
        }
        try {
            pooled.close();
        } catch (SQLException e) {
            pool.discard(pooled);
        }
    }
}
