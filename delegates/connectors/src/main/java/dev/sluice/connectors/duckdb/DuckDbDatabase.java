package dev.sluice.connectors.duckdb;

import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.BaseDatabase;
import dev.sluice.connectors.database.Cancellation;
import dev.sluice.connectors.database.Failures;
import dev.sluice.connectors.database.RowFeed;
import dev.sluice.connectors.database.Writes;
import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/** An embedded DuckDB, in a file or in memory. Rows come in by the appender and leave as streamed chunks. */
public final class DuckDbDatabase extends BaseDatabase {
    private static final DuckDbTypes TYPES = new DuckDbTypes();
    private static final DuckDbCatalog CATALOG = new DuckDbCatalog(TYPES);

    private final @Nullable Path file;
    private final ZoneId zone;
    private final Writes writes = new DuckDbWrites(TYPES, CATALOG, this::session);
    private @Nullable DuckDbInstance instance;

    /** With no file, the database is in memory. */
    public DuckDbDatabase(String name, @Nullable Path file, boolean readOnly, ZoneId zone) {
        super(name, readOnly, CATALOG);
        this.file = file;
        this.zone = zone;
    }

    @Override
    protected DuckDbSession session() {
        return DuckDbSession.open(instance(), errors(), TYPES, zone);
    }

    private DuckDbErrors errors() {
        return new DuckDbErrors(new Failures(name(), dialect()));
    }

    private synchronized DuckDbInstance instance() {
        if (instance == null) {
            instance = DuckDbInstance.acquire(file, readOnly(), errors());
        }
        return instance;
    }

    @Override
    protected Writes writes() {
        return writes;
    }

    @Override
    protected String exported(String column, Type type) {
        String exact = TYPES.cast(column, RowFeed.exported(type));
        // The driver has no vector of times or of blobs.
        return switch (type.kind()) {
            case TIME -> "epoch_us(" + exact + ")";
            case BINARY -> "hex(" + exact + ")";
            default -> exact;
        };
    }

    @Override
    protected void stream(String sql, RowFeed feed, Work work) {
        work.sending(sql);
        try (DuckDbSession session = session()) {
            try (DuckDBPreparedStatement statement = session.connection().prepare(sql);
                    Cancellation cancel = Cancellation.of(work, statement);
                    DuckDBChunkedResult result = statement.query()) {
                new ChunkDecoder(feed).read(result);
            } catch (SQLException e) {
                throw session.failure(e, sql);
            }
        }
    }

    @Override
    public void query(List<String> statements, Function<List<Column>, RowWriter> result, Work work) {
        try (DuckDbSession session = session()) {
            session.query(statements, readOnly(), result, work);
            session.tidy("commit");
        }
    }

    @Override
    public synchronized void close() {
        if (instance != null) {
            instance.release();
            instance = null;
        }
    }
}
