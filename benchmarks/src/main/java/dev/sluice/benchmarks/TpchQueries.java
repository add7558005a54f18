package dev.sluice.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** TPC-H's 22 queries as portable SQL, against the same text sent to the database as it is. */
final class TpchQueries {
    static final int COUNT = 22;

    private static final int ROUNDS = 5;
    private static final List<String> INDEXES = List.of(
            "orders (o_orderkey)",
            "orders (o_custkey)",
            "lineitem (l_orderkey)",
            "lineitem (l_partkey, l_suppkey)",
            "partsupp (ps_partkey, ps_suppkey)",
            "part (p_partkey)",
            "supplier (s_suppkey)",
            "customer (c_custkey)");

    private TpchQueries() {}

    /** A file that comes with the data generator. */
    static String resource(String name) {
        try (InputStream in = requireNonNull(TpchTable.class.getResourceAsStream("queries/" + name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The view of query 15 becomes a CTE. */
    static String text(int query) {
        return resource("q" + query + ".sql")
                .replaceAll("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "with $1 as ($2)");
    }

    static void load(Bench bench, double scale) {
        for (TpchTable<?> table : TpchTable.getTables()) {
            String types = TpchFiles.write(table, scale, Long.MAX_VALUE, bench.folder);
            Bench.CONNECTIONS.forEach(
                    connection -> bench.run(TpchFiles.loading(table.getTableName(), types, connection, bench.folder)));
        }
        bench.sql(
                "postgresql",
                INDEXES.stream().map(index -> "create index on " + index + ";").collect(joining()) + "vacuum analyze");
    }

    static void measure(Bench bench) {
        double scale = Double.parseDouble(System.getProperty("scale", "0.2"));
        load(bench, scale);
        Bench.heading(
                "TPC-H at scale " + scale + ": ms native, ms portable", "Query", "PostgreSQL", "ClickHouse", "DuckDB");
        for (int query = 1; query <= COUNT; query++) {
            String sql = text(query);
            Bench.row(Stream.concat(
                            Stream.of(query),
                            Bench.CONNECTIONS.stream().map(connection -> compare(bench, connection, sql)))
                    .toArray());
        }
    }

    /** ClickHouse has no typed decimal constant, and PostgreSQL plans no parallel work for a result that is fetched. */
    private static String natively(String connection, String sql) {
        String plain = sql.replaceAll("decimal '([0-9.]+)'", "$1");
        return connection.equals("postgresql") ? "create temporary table own as\n" + plain : plain;
    }

    private static String compare(Bench bench, String connection, String sql) {
        List<Double> own = new ArrayList<>();
        List<Double> portable = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            own.add(Bench.seconds(() -> bench.query(connection, natively(connection, sql), true)));
            portable.add(Bench.seconds(() -> bench.query(connection, sql, false)));
        }
        return String.format(Locale.ROOT, "%.0f, %.0f", Bench.median(own) * 1000, Bench.median(portable) * 1000);
    }
}
