package dev.sluice.connectors.clickhouse;

import static java.util.stream.Collectors.joining;

import com.clickhouse.client.api.ClickHouseException;
import com.clickhouse.client.api.Client;
import dev.sluice.connectors.database.ConnectionSettings;
import dev.sluice.connectors.database.Failures;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.dialect.Dialects;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The client for one server, and the settings that Sluice's own statements carry. */
final class ClickHouseHttp implements AutoCloseable {
    /** A write takes up to three, for its lock, its rows and a cancel, and a read two. */
    private static final int MOST_CONNECTIONS = 128;

    /**
     * The session's time zone is left alone. It would shift the columns that have no zone of their own, and so the
     * answers of a native query inside Sluice's; portable SQL names its zone wherever it needs one.
     */
    private static final String PORTABLE = """
            short_circuit_function_evaluation=enable
            insert_null_as_default=0 input_format_null_as_default=0 precise_float_parsing=1
            insert_deduplicate=0 deduplicate_insert=disable deduplicate_insert_select=disable async_insert=0
            distributed_foreground_insert=1 max_partitions_per_insert_block=0 use_query_cache=0
            read_overflow_mode=throw result_overflow_mode=throw timeout_overflow_mode=throw
            group_by_overflow_mode=throw sort_overflow_mode=throw join_overflow_mode=throw
            max_query_size=268435456 max_ast_elements=50000000 max_expanded_ast_elements=500000000
            max_ast_depth=10000 max_parser_depth=10000 max_parser_backtracks=100000000 max_subquery_depth=2000
            query_plan_max_optimizations_to_apply=1000000 max_table_size_to_drop=0 enable_time_time64_type=1
            cancel_http_readonly_queries_on_client_close=1""";

    private final Client client;
    private final ClickHouseErrors errors;
    private final String database;
    private final Map<String, String> always;
    private final Map<String, String> portable = new HashMap<>();
    private final String serverZone;

    ClickHouseHttp(ConnectionSettings settings) {
        Failures failures = new Failures(settings.name(), Dialects.CLICKHOUSE);
        errors = new ClickHouseErrors(failures, settings.readOnly());
        ClickHouseUrl url = ClickHouseUrl.parse(settings.url())
                .orElseThrow(() ->
                        failures.misconfigured("has a url that is not jdbc:clickhouse://HOST:8123/DATABASE", "it"));
        database = url.database();
        for (String setting : PORTABLE.split("\\s+")) {
            portable.put(setting.split("=")[0], setting.split("=")[1]);
        }

        try {
            client = client(url, settings);
        } catch (IllegalArgumentException | ClickHouseException e) {
            throw failures.misconfigured("has a url with an option that the ClickHouse client refuses", "it");
        }
        try {
            // The first query tests the login. A server refuses settings that are newer than itself.
            List<List<String>> known = new ClickHouseSession(this, Map.of(), true)
                    .lookUp("select name, value, serverTimezone() from system.settings where name in ('readonly', "
                            + portable.keySet().stream()
                                    .map(Dialects.CLICKHOUSE::string)
                                    .collect(joining(", ")) + ")");
            portable.keySet().retainAll(known.stream().map(row -> row.get(0)).toList());
            serverZone = known.get(0).get(2);
            String level = known.stream()
                    .filter(row -> row.get(0).equals("readonly"))
                    .findFirst()
                    .orElseThrow()
                    .get(1);
            if (level.equals("1")) {
                throw failures.misconfigured(
                        "has a user with readonly = 1, who may not pass the settings that Sluice needs."
                                + " A user with readonly = 2 may",
                        "the user");
            }
            always = settings.readOnly() ? Map.of("readonly", "2") : Map.of();
            portable.putAll(always);
        } catch (SluiceException e) {
            client.close();
            throw errors.connecting(e);
        }
    }

    private static Client client(ClickHouseUrl url, ConnectionSettings settings) {
        Client.Builder builder = new Client.Builder()
                .addEndpoint(url.endpoint())
                .setUsername("default")
                .setPassword("")
                .setClientName("Sluice")
                .setConnectTimeout(5, ChronoUnit.SECONDS)
                .setSocketKeepAlive(true)
                .setSocketTcpNodelay(true)
                .setMaxConnections(MOST_CONNECTIONS)
                .setConnectionRequestTimeout(10, ChronoUnit.MINUTES)
                // Below the server's own limit, so that no statement is sent on a connection that it is closing.
                .setKeepAliveTimeout(2, ChronoUnit.SECONDS)
                .compressServerResponse(false)
                .setOptions(url.options())
                .setDefaultDatabase(url.database())
                .useAsyncRequests(false)
                // A retried insert could land twice.
                .setMaxRetries(0);
        Optional.ofNullable(settings.user()).ifPresent(builder::setUsername);
        Optional.ofNullable(settings.password()).ifPresent(builder::setPassword);
        return builder.build();
    }

    ClickHouseSession session() {
        return new ClickHouseSession(this, portable, true);
    }

    /** A session on the server, so that {@code set} and temporary tables last from one statement to the next. */
    ClickHouseSession nativeSession() {
        Map<String, String> settings = new HashMap<>(always);
        settings.put("session_id", UUID.randomUUID().toString());
        return new ClickHouseSession(this, settings, false);
    }

    Client client() {
        return client;
    }

    ClickHouseErrors errors() {
        return errors;
    }

    String database() {
        return database;
    }

    String serverZone() {
        return serverZone;
    }

    @Override
    public void close() {
        client.close();
    }
}
