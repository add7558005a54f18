package dev.sluice.benchmarks;

import dev.sluice.sql.dialect.Dialects;
import dev.sluice.testing.TestDatabase;
import io.trino.tpch.TpchTable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** TPC-H's lineitem from CSV into a new table, through {@code ./sluice} in 256 MB, against each database's own loader. */
final class CsvLoad {
    private static final double ROWS_AT_SCALE_ONE = 5_900_000;
    private static final String DIGEST =
            "select count(*), sum(l_extendedprice), sum(length(l_comment)), max(l_shipdate) from ";

    private CsvLoad() {}

    static void measure(Bench bench) {
        long rows = Long.getLong("rows", 10_000_000);
        String types =
                TpchFiles.write(TpchTable.LINE_ITEM, Math.max(0.01, rows / ROWS_AT_SCALE_ONE), rows, bench.folder);
        Bench.heading(
                String.format(Locale.ROOT, "Loading %,d rows of CSV", rows),
                "Database",
                "Own loader, s",
                "Types given, s",
                "Ratio",
                "Types found, s",
                "Ratio");
        for (String connection : Bench.CONNECTIONS) {
            double own = Bench.seconds(ownLoader(bench, connection, types));
            String expected = connection.equals("warehouse")
                    ? onDuckDb(bench, DIGEST + "own")
                    : bench.sql(connection, DIGEST + "own");
            bench.sql(connection, "drop table if exists own");
            double given = load(bench, connection, types, expected);
            double found = load(bench, connection, "", expected);
            Bench.row(connection, own, given, given / own, found, found / own);
        }
    }

    private static double load(Bench bench, String connection, String types, String expected) {
        Path flow = TpchFiles.loading("lineitem", types, connection, bench.folder);
        bench.release();
        double seconds = Bench.seconds(() -> bench.sluice("run", flow.toString()));
        Bench.requireEqual(bench.sql(connection, DIGEST + "lineitem"), expected);
        bench.sql(connection, "drop table lineitem");
        return seconds;
    }

    private static Runnable ownLoader(Bench bench, String connection, String types) {
        String create = "create table own (" + types + ")";
        if (connection.equals("warehouse")) {
            return () -> onDuckDb(
                    bench,
                    create + "; copy own from '" + bench.folder.resolve("lineitem.csv")
                            + "' (header); checkpoint; select 1");
        } else if (connection.equals("postgresql")) {
            TestDatabase server = bench.postgres;
            bench.sql(connection, create);
            return () -> bench.exec(
                    Map.of("PGUSER", server.user(), "PGPASSWORD", server.password()),
                    List.of(
                            "psql",
                            server.url().substring("jdbc:".length()),
                            "-c",
                            "\\copy own from lineitem.csv csv header"));
        }
        TestDatabase server = bench.clickhouse;
        bench.sql(connection, create + Dialects.CLICKHOUSE.tableOptions());
        String url = server.url()
                .replaceFirst(
                        "jdbc:clickhouse://(.*)/(\\w+).*",
                        "http://$1/?database=$2&query=insert+into+own+format+CSVWithNames");
        String login = server.user() + ":" + server.password();
        return () -> bench.exec(
                Map.of(), List.of("sh", "-c", "curl -fsS -u \"$0\" -X POST -T - \"$1\" < lineitem.csv", login, url));
    }

    /** A DuckDB of its own, since Sluice's reaches no files. */
    private static String onDuckDb(Bench bench, String sql) {
        try (Connection connection =
                        DriverManager.getConnection("jdbc:duckdb:" + bench.folder.resolve("own_loader.duckdb"));
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            List<Object> values = new ArrayList<>();
            for (int i = 1; (i > 1 || row.next()) && i <= row.getMetaData().getColumnCount(); i++) {
                values.add(row.getObject(i));
            }
            return Bench.text(values.stream());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
