package dev.sluice.cli;

import static dev.sluice.cli.Invocation.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestServers;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each template, made by {@code init} and run as a user would. */
class TemplatesTest {
    @TempDir
    Path folder;

    @Test
    void everyTemplateHasATestHere() throws IOException {
        try (Templates templates = new Templates()) {
            assertThat(templates.names())
                    .containsExactly(
                            "data-quality",
                            "district-purchases",
                            "postgres-to-clickhouse",
                            "reshaping",
                            "sales-summary");
        }
    }

    @Test
    void districtPurchasesKeepsOneDistrictWithItsDatesMoneyAndBlanks() {
        run(folder, "init", "мой проект").done();

        String out = run(folder, "run", "мой проект/flow.bpmn").done();

        assertThat(out)
                .contains(
                        "Адмиралтейский район",
                        "query --project 'мой проект' 'select * from main.district_purchases limit 20'");
        assertThat(run(
                                folder,
                                "query",
                                "--project",
                                "мой проект",
                                "--format",
                                "csv",
                                "select Район, count(*), min(\"№ закупки\"), min(Дата), sum(\"Сумма, руб.\"), count(\"Дата оплаты\") from district_purchases group by 1")
                        .done()
                        .lines()
                        .skip(1))
                .containsExactly("Адмиралтейский,10,0003,2025-01-31,9570286.76,7");
    }

    /** Makes a template with its warehouse on this database, and runs it. */
    private String runOn(String database, String template) throws IOException {
        run(folder, "init", template).done();
        if (!database.equals("duckdb")) {
            TestDatabase server = database.equals("postgresql") ? TestServers.postgres() : TestServers.clickhouse();
            Files.writeString(
                    folder.resolve("sluice.yaml"),
                    "connections: {warehouse: {url: '%s', user: '%s', password: '%s'}}"
                            .formatted(server.url(), server.user(), server.password()),
                    StandardOpenOption.APPEND);
        }
        return run(folder, "run", "flow.bpmn").done();
    }

    private Stream<String> rows(String sql) {
        return run(folder, "query", "--format", "csv", sql).done().lines().skip(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "postgresql", "clickhouse"})
    void dataQualityCleansAndSetsBadRowsAside(String database) throws IOException {
        assertThat(runOn(database, "data-quality"))
                .contains("Step \"Look\" saw 5 rows:", "Москва (2)", "Лимит >= 0 fails on 1 row");

        assertThat(rows("select * from customers order by 1"))
                .containsExactly(
                        "001,Санкт-Петербург,70001112244,2000.00,2025-02-20",
                        "002,Нижний Новгород,80002223344,750.50,2025-02-03",
                        "005,,80007778899,,2025-03-26");
        assertThat(rows("select Код, rule from rejected_customers order by 1"))
                .containsExactly("003,len(Телефон) = 11", "004,Лимит >= 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "postgresql", "clickhouse"})
    void reshapingSetsSalesBesideThePlan(String database) throws IOException {
        runOn(database, "reshaping");

        assertThat(run(folder, "preview", "flow.bpmn", "--step", "together", "--lineage", "--format", "csv")
                        .done()
                        .lines())
                .contains(
                        "amount,integer,\"by_quarter.name, plan.Q1, plan.Q2, sales.amount\"",
                        "region,text,\"plan.region, sales.region\"",
                        "kind,text,\"\"");

        assertThat(rows("select * from plan_and_actual order by quarter, place"))
                .containsExactly("Süd,Q1,80,100,1", "Nord,Q1,100,115,2", "Nord,Q2,120,60,1", "Süd,Q2,90,,2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "postgresql", "clickhouse"})
    void salesSummaryJoinsSumsAndExports(String database) throws IOException {
        runOn(database, "sales-summary");

        assertThat(Files.readAllLines(folder.resolve("out/sales_by_month.csv")))
                .containsExactlyInAnyOrder(
                        "region,month,orders,revenue",
                        "Süd,2025-02-01,1,1249.00",
                        "West,2025-02-01,2,694.40",
                        "Süd,2025-03-01,1,949.50",
                        "unknown,2025-03-01,1,79.90",
                        "Nord,2025-03-01,1,2498.00");
    }

    @Test
    void postgresToClickHouseLoadsTheSameMartEachTime() {
        Map<String, String> environment = new HashMap<>();
        Map.of("SHOP", TestServers.postgres(), "MART", TestServers.clickhouse())
                .forEach((name, server) -> environment.putAll(Map.of(
                        name + "_URL",
                        server.url(),
                        name + "_USER",
                        server.user(),
                        name + "_PASSWORD",
                        server.password())));
        run(folder, "init", "postgres-to-clickhouse").done();

        assertThat(run(folder, "run", "flow.bpmn").err()).contains("the environment variable SHOP_URL is not set");
        run(folder, environment, "run", "flow.bpmn").done();
        run(folder, environment, "run", "flow.bpmn").done();

        assertThat(run(
                                folder,
                                environment,
                                "query",
                                "--connection",
                                "mart",
                                "--format",
                                "csv",
                                "select count(*), sum(orders), sum(revenue) from daily_sales")
                        .done())
                .endsWith("\n7,10000,"
                        + BigDecimal.valueOf(
                                IntStream.rangeClosed(1, 10_000)
                                        .map(n -> n % 97 * 125)
                                        .sum(),
                                2) + "\n");
    }
}
