package dev.sluice.connectors.clickhouse;

import com.clickhouse.data.ClickHouseFormat;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.BaseDatabase;
import dev.sluice.connectors.database.ConnectionSettings;
import dev.sluice.connectors.database.RowFeed;
import dev.sluice.connectors.database.Writes;
import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** ClickHouse, over HTTP. Rows move as RowBinary. */
public final class ClickHouseDatabase extends BaseDatabase {
    private static final ClickHouseTypes TYPES = new ClickHouseTypes();
    private static final ClickHouseCatalog CATALOG = new ClickHouseCatalog(TYPES);

    private final ConnectionSettings settings;

    private final Writes writes = new ClickHouseWrites(TYPES, CATALOG, this::session);
    private @Nullable ClickHouseHttp http;

    public ClickHouseDatabase(ConnectionSettings settings) {
        super(settings.name(), settings.readOnly(), CATALOG);
        this.settings = settings;
    }

    @Override
    protected synchronized ClickHouseSession session() {
        if (http == null) {
            http = new ClickHouseHttp(settings);
        }
        return http.session();
    }

    @Override
    protected Writes writes() {
        return writes;
    }

    @Override
    protected String exported(String column, Type type) {
        Type exact = RowFeed.exported(type);
        return exact.is(Kind.TEXT) && !type.is(Kind.TEXT)
                ? TYPES.cast(TYPES.text(column), exact)
                : TYPES.cast(column, exact);
    }

    @Override
    protected void stream(String sql, RowFeed feed, Work work) {
        work.sending(sql);
        session().read(sql, ClickHouseFormat.RowBinary, work, result -> new RowBinaryDecoder(feed, result).read());
    }

    @Override
    public void query(List<String> statements, Function<List<Column>, RowWriter> result, Work work) {
        ClickHouseSession session = session().forOutlines();
        for (int i = 0; i < statements.size(); i++) {
            String sql = statements.get(i);
            if (i < statements.size() - 1) {
                session.run(sql, work);
            } else {
                work.sending(sql);
                new NativeResult(TYPES, session.serverZone(), result, work).read(session, sql);
            }
        }
    }

    @Override
    public synchronized void close() {
        if (http != null) {
            http.close();
            http = null;
        }
    }
}
