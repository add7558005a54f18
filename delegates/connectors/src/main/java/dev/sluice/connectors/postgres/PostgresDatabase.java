package dev.sluice.connectors.postgres;

import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.BaseDatabase;
import dev.sluice.connectors.database.ConnectionSettings;
import dev.sluice.connectors.database.RowFeed;
import dev.sluice.connectors.database.Writes;
import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, through pgjdbc. Rows move by binary COPY. */
public final class PostgresDatabase extends BaseDatabase {
    private static final PostgresTypes TYPES = new PostgresTypes();
    private static final PostgresCatalog CATALOG = new PostgresCatalog(TYPES);

    private final ConnectionSettings settings;
    private final ZoneId zone;
    private final Writes writes = new PostgresWrites(TYPES, CATALOG, this::session);
    private @Nullable PostgresPool pool;

    public PostgresDatabase(ConnectionSettings settings, ZoneId zone) {
        super(settings.name(), settings.readOnly(), CATALOG);
        this.settings = settings;
        this.zone = zone;
    }

    @Override
    protected PostgresSession session() {
        return new PostgresSession(pool(), CATALOG);
    }

    private synchronized PostgresPool pool() {
        if (pool == null) {
            pool = new PostgresPool(settings, zone);
        }
        return pool;
    }

    @Override
    protected Writes writes() {
        return writes;
    }

    @Override
    protected String exported(String column, Type type) {
        return TYPES.cast(column, type.is(Kind.DECIMAL) ? Type.UNBOUNDED_DECIMAL : RowFeed.exported(type));
    }

    @Override
    protected void stream(String sql, RowFeed feed, Work work) {
        try (PostgresSession session = session()) {
            session.copy("copy (" + sql + ") to stdout (format binary)", work, (api, copy) -> {
                new CopyDecoder(feed).read(api.copyOut(copy));
                return 0;
            });
        }
    }

    @Override
    public void query(List<String> statements, Function<List<Column>, RowWriter> result, Work work) {
        try (PostgresSession session = session()) {
            session.query(statements, readOnly(), result, work);
        }
    }

    @Override
    public synchronized void close() {
        if (pool != null) {
            pool.close();
            pool = null;
        }
    }
}
