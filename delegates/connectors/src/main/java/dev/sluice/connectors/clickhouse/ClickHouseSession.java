package dev.sluice.connectors.clickhouse;

import com.clickhouse.client.api.insert.InsertSettings;
import com.clickhouse.client.api.query.QueryResponse;
import com.clickhouse.client.api.query.QuerySettings;
import com.clickhouse.data.ClickHouseFormat;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Bytes;
import dev.sluice.connectors.database.Cancellation;
import dev.sluice.connectors.database.Session;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.dialect.Dialects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Statements that carry the same settings. Each is a request of its own, so there is nothing to close.
 *
 * @param own whether Sluice wrote the statements
 */
record ClickHouseSession(ClickHouseHttp http, Map<String, String> settings, boolean own) implements Session {
    /** The start of the id of each statement that Sluice wrote. */
    static final String OWN_QUERY = "sluice-";

    ClickHouseSession forOutlines() {
        return http.nativeSession();
    }

    ClickHouseSession with(String setting, String value) {
        Map<String, String> more = new HashMap<>(settings);
        more.put(setting, value);
        return new ClickHouseSession(http, more, own);
    }

    String serverZone() {
        return http.serverZone();
    }

    @Override
    public long send(String sql, Work work) {
        return send(sql, newId(), work);
    }

    /** The count of rows is in the response's head, so that is held back until the statement has ended. */
    long send(String sql, String id, Work work) {
        return with("wait_end_of_query", "1")
                .request(sql, id, ClickHouseFormat.TabSeparated, work, ResultStream::skipAll);
    }

    @Override
    public List<List<String>> lookUp(String sql) {
        List<List<String>> rows = new ArrayList<>();
        read(sql, ClickHouseFormat.TabSeparated, Work.UNWATCHED, result -> {
            while (result.hasMore()) {
                rows.add(TabSeparated.texts(result.line()));
            }
        });
        return rows;
    }

    void read(String sql, ClickHouseFormat format, Work work, Consumer<ResultStream> reader) {
        request(sql, newId(), format, work, reader);
    }

    private long request(String sql, String id, ClickHouseFormat format, Work work, Consumer<ResultStream> reader) {
        QuerySettings request = new QuerySettings().setQueryId(id).setFormat(format);
        settings.forEach(request::serverSetting);
        if (sql.contains(Dialects.CLICKHOUSE.fence())) {
            // Otherwise it computes a subquery's columns after the limit, and so after the filters outside it.
            request.serverSetting("query_plan_push_down_limit", "0");
        }
        ClickHouseErrors errors = http.errors();
        try (Cancellation cancel = new Cancellation(work, () -> kill(id))) {
            QueryResponse response =
                    errors.during(sql, () -> http.client().query(sql, request).join());
            boolean finished = false;
            try {
                reader.accept(new ResultStream(response.getInputStream(), response.getFormat(), errors, sql));
                finished = true;
                return response.getWrittenRows();
            } finally {
                // Closing a response reads the rest of it.
                if (!finished) {
                    kill(id);
                }
                close(response);
            }
        }
    }

    /** Sends one batch of RowBinary. The target is what stands between {@code insert into} and {@code format}. */
    void insert(String target, Bytes rows, Work work) {
        String id = newId();
        InsertSettings request = new InsertSettings().setQueryId(id);
        settings.forEach(request::serverSetting);
        try (Cancellation cancel = new Cancellation(work, () -> kill(id))) {
            close(http.errors()
                    .during(
                            insertSql(target),
                            () -> http.client()
                                    .insert(
                                            target,
                                            out -> out.write(rows.array(), 0, rows.size()),
                                            ClickHouseFormat.RowBinary,
                                            request)
                                    .join()));
        }
    }

    static String insertSql(String target) {
        return "insert into " + target + " format RowBinary";
    }

    private void kill(String id) {
        if (!kill(id, "")) {
            // Not every user may kill, but each may put a query in the place of one of its own.
            Map<String, String> replacing =
                    Map.of("replace_running_query", "1", "replace_running_query_max_wait_ms", "1");
            try {
                new ClickHouseSession(http, replacing, true).send("select 1", id, Work.UNWATCHED);
            } catch (SluiceException notEndedYet) {
                // It has been told to end.
            }
        }
    }

    /**
     * Stops the statement with this id, if its text holds the token.
     *
     * @return whether the server took the order
     */
    boolean kill(String id, String token) {
        Dialect dialect = Dialects.CLICKHOUSE;
        try {
            new ClickHouseSession(http, Map.of(), true)
                    .keep("kill query where query_id = " + dialect.string(id) + " and query like "
                            + dialect.string("%" + token + "%") + " async");
            return true;
        } catch (SluiceException refused) {
            return false;
        }
    }

    private String newId() {
        return (own ? OWN_QUERY : "") + UUID.randomUUID();
    }

    private static void close(AutoCloseable response) {
        try {
            response.close();
        } catch (Exception e) {
            // A failure that matters has been met while reading.
        }
    }

    @Override
    public void close() {}
}
