package dev.sluice.connectors.database;

import dev.sluice.connectors.RowValues;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Work;
import dev.sluice.sql.Column;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A session on a JDBC connection. The connection stays in auto-commit; transactions are begun in SQL. */
public abstract class JdbcSession implements Session {
    private final Connection connection;

    protected JdbcSession(Connection connection) {
        this.connection = connection;
    }

    public abstract SluiceException failure(SQLException cause, String sql);

    /** Holds a name against every other writer that uses Sluice. It outlasts transactions, but not the session. */
    public abstract Held lock(String key, Work work);

    /** The columns of a result. */
    public abstract List<Slot> columns(ResultSet result) throws SQLException;

    /** Whether a statement failed only because it cannot run inside a transaction. */
    public abstract boolean needsOwnTransaction(SluiceException failure);

    /** Leaves the session in a transaction that no single statement can make writable. */
    protected abstract void forbidWrites();

    /** Readies the session for a user's statement, which may change its state, or refuses the statement. */
    public abstract void admit(String sql);

    /** Undoes what native statements did to the session, as far as it would stop Sluice from writing its mark. */
    public void reclaim() {}

    /** Runs the statement so that its result comes in pieces, and calls the reader before it is committed. */
    protected void fetch(Statement statement, String sql, ResultReader reader) throws SQLException {
        if (statement.execute(sql)) {
            try (ResultSet result = statement.getResultSet()) {
                reader.read(result);
            }
        }
    }

    public interface ResultReader {
        void read(ResultSet result) throws SQLException;
    }

    /** One value of a native result, in the form that {@link RowFeed#parse} reads. */
    protected @Nullable String text(ResultSet result, int index, Type type) throws SQLException {
        return result.getString(index);
    }

    @Override
    public final long send(String sql, Work work) {
        try (Statement statement = statement();
                Cancellation cancel = Cancellation.of(work, statement)) {
            return statement.execute(sql) ? -1 : statement.getLargeUpdateCount();
        } catch (SQLException e) {
            throw failure(e, sql);
        }
    }

    @Override
    public final List<List<String>> lookUp(String sql) {
        List<List<String>> rows = new ArrayList<>();
        inspect(sql, result -> {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<String> row = new ArrayList<>(width);
                for (int i = 1; i <= width; i++) {
                    row.add(Objects.requireNonNullElse(result.getString(i), ""));
                }
                rows.add(row);
            }
        });
        return rows;
    }

    public final void inspect(String sql, ResultReader reader) {
        try (Statement statement = statement();
                ResultSet result = statement.executeQuery(sql)) {
            reader.read(result);
        } catch (SQLException e) {
            throw failure(e, sql);
        }
    }

    /** Commits what the body does, unless it fails or the work was cancelled. */
    public final long transaction(Work work, LongSupplier body) {
        keep("begin");
        boolean committed = false;
        try {
            long rows = body.getAsLong();
            work.moved(0);
            keep("commit");
            committed = true;
            return rows;
        } finally {
            if (!committed) {
                tidy("rollback");
            }
        }
    }

    /** Does {@link Database#query}. */
    public final void query(
            List<String> statements, boolean readOnly, Function<List<Column>, RowWriter> result, Work work) {
        for (int i = 0; i < statements.size(); i++) {
            // Two statements sent as one could end the read-only transaction and then write.
            String sql = readOnly ? Outlines.single(statements.get(i)) : statements.get(i);
            admit(sql);
            if (readOnly) {
                forbidWrites();
            }
            if (i < statements.size() - 1) {
                run(sql, work);
            } else {
                work.sending(sql);
                try (Statement statement = statement();
                        Cancellation cancel = Cancellation.of(work, statement)) {
                    fetch(statement, sql, rows -> feed(rows, RowFeed.ofResult(columns(rows), result, work)));
                } catch (SQLException e) {
                    throw failure(e, sql);
                }
            }
        }
    }

    private void feed(ResultSet result, RowFeed feed) throws SQLException {
        Type[] types = feed.types();
        while (result.next()) {
            for (int i = 0; i < types.length; i++) {
                Object value = types[i].is(Kind.BINARY) ? result.getBytes(i + 1) : text(result, i + 1, types[i]);
                if (value instanceof String text) {
                    feed.parse(i, text);
                } else {
                    RowValues.write(feed.out(), value);
                }
            }
            feed.endRow();
        }
        feed.finish();
    }

    private Statement statement() throws SQLException {
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        return statement;
    }
}
