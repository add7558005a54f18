package dev.sluice.benchmarks;

import dev.sluice.sql.dialect.Dialects;
import dev.sluice.testing.TestFlow;
import io.trino.tpch.TpchTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A filter, join and aggregate flow with a warm engine, against one hand-written {@code create table as}. */
final class InDatabaseFlow {
    private static final int WARM_UPS = 2;
    private static final int EMPTY_RUNS = 200;
    private static final int ROUNDS = 15;
    private static final String BY_HAND = """
            create table by_hand %s as
            select %s, count(*) as items, sum(l_extendedprice * (1 - l_discount)) as revenue
            from lineitem join orders on l_orderkey = o_orderkey
            where l_shipdate >= date '1994-01-01'
            group by %2$s""";

    private InDatabaseFlow() {}

    static void measure(Bench bench) {
        double scale = Double.parseDouble(System.getProperty("scale", "0.2"));
        String lineitem = TpchFiles.write(TpchTable.LINE_ITEM, scale, Long.MAX_VALUE, bench.folder);
        String orders = TpchFiles.write(TpchTable.ORDERS, scale, Long.MAX_VALUE, bench.folder);
        Bench.heading(
                "Filter, join and aggregate at scale " + scale,
                "Database",
                "Result rows",
                "Target",
                "By hand, s",
                "Sluice, s",
                "Ratio");
        for (String connection : Bench.CONNECTIONS) {
            warmUp(bench, connection, lineitem, orders);
            bench.run(TpchFiles.loading("lineitem", lineitem, connection, bench.folder));
            bench.run(TpchFiles.loading("orders", orders, connection, bench.folder));
            bench.sql(
                    connection,
                    connection.equals("clickhouse")
                            ? "optimize table lineitem final"
                            : "vacuum analyze lineitem; vacuum analyze orders");
            for (String keys : List.of("o_orderpriority, l_shipmode", "o_orderkey")) {
                compare(bench, connection, keys, false);
                compare(bench, connection, keys, true);
            }
        }
    }

    /** Runs the flow on empty tables until Java has compiled the engine, as on a server that has been up a while. */
    private static void warmUp(Bench bench, String connection, String lineitem, String orders) {
        String engine = tableOptions(connection);
        bench.sql(
                connection,
                "create table lineitem (" + lineitem + ") " + engine + "; create table orders (" + orders + ") "
                        + engine);
        Path flow = flow(bench, connection, "o_orderkey");
        IntStream.range(0, EMPTY_RUNS).forEach(run -> bench.run(flow));
        bench.sql(connection, "drop table lineitem; drop table orders");
    }

    private static String tableOptions(String connection) {
        return connection.equals("clickhouse") ? Dialects.CLICKHOUSE.tableOptions() : "";
    }

    private static Path flow(Bench bench, String connection, String keys) {
        return new TestFlow("revenue")
                .step("items", "source", "connection", connection, "table", "lineitem")
                .step("recent", "transform", "filter", "l_shipdate >= date '1994-01-01'")
                .step("orders", "source", "connection", connection, "table", "orders")
                .step("joined", "join", "left", "recent", "right", "orders", "on", "l.l_orderkey = r.o_orderkey")
                .step(
                        "sums",
                        "aggregate",
                        "groupBy",
                        keys,
                        "measures",
                        "count(*) as items, sum(l_extendedprice * (1 - l_discount)) as revenue")
                .step("save", "sink", "connection", connection, "table", "by_sluice", "mode", "replace")
                .path("start items recent joined sums save end")
                .path("start orders joined")
                .writeTo(bench.folder);
    }

    private static void compare(Bench bench, String connection, String keys, boolean replaces) {
        Path flow = flow(bench, connection, keys);
        String byHand = BY_HAND.formatted(tableOptions(connection), keys);
        List<Double> hand = new ArrayList<>();
        List<Double> sluice = new ArrayList<>();
        for (int round = 0; round < WARM_UPS + ROUNDS; round++) {
            bench.sql(
                    connection, "drop table if exists by_hand" + (replaces ? "" : "; drop table if exists by_sluice"));
            hand.add(Bench.seconds(() -> bench.sql(connection, byHand)));
            sluice.add(Bench.seconds(() -> bench.run(flow)));
        }
        String digest = "select count(*), sum(items), sum(revenue), max(revenue) from ";
        Bench.requireEqual(bench.sql(connection, digest + "by_sluice"), bench.sql(connection, digest + "by_hand"));
        double handMedian = Bench.median(hand.subList(WARM_UPS, hand.size()));
        double sluiceMedian = Bench.median(sluice.subList(WARM_UPS, sluice.size()));
        Bench.row(
                connection,
                bench.sql(connection, "select count(*) from by_hand"),
                replaces ? "replaced" : "new",
                handMedian,
                sluiceMedian,
                sluiceMedian / handMedian);
    }
}
