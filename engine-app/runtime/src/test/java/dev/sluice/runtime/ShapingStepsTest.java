package dev.sluice.runtime;

import static dev.sluice.runtime.Sandbox.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each shaping step gives the same rows on every database. */
class ShapingStepsTest extends OnAllDatabases {
    @BeforeAll
    void loadTables() throws IOException {
        for (String connection : CONNECTIONS) {
            load(
                    connection,
                    "t",
                    "id,city,q,n\n1,\" СПб \",Q1,10\n2,Köln  Süd,Q2,20\n3,спб,Q1,30\n4,\" \",,\n5,спб,Q1,30",
                    "");
        }
        Files.createDirectories(sandbox.root.resolve("seeds"));
        sandbox.write("seeds/cities.csv", "from,to\nспб,Санкт-Петербург\n");
        sandbox.write("seeds/twice.csv", "from,to\na,b\na,c\n");
    }

    /** Reads t, applies the steps, and expects these rows in the order of their values. */
    private void gives(UnaryOperator<TestFlow> steps, String... rows) {
        for (String connection : CONNECTIONS) {
            sandbox.execute(connection, "drop table if exists result");
            sandbox.succeed(steps.apply(new TestFlow("f").step("t", "source", "connection", connection, "table", "t"))
                    .step("save", "sink", "connection", connection, "table", "result", "mode", "replace"));
            assertThat(sandbox.rows(connection, "select * from result"))
                    .as(connection)
                    .containsExactlyInAnyOrder(rows);
        }
    }

    @Test
    void normalizeAppliesItsRulesInOrderAndKeepsUnmappedValues() {
        gives(
                flow -> flow.step(
                                "clean",
                                "normalize",
                                "columns",
                                "city",
                                "rules",
                                "spaces, lower; emptyToNull, map(seeds.cities)")
                        .step("few", "transform", "columns", "id, city"),
                "1|Санкт-Петербург",
                "2|köln süd",
                "3|Санкт-Петербург",
                "4|NULL",
                "5|Санкт-Петербург");
    }

    @Test
    void normalizeScalesNumbersAndKeepsDigits() {
        gives(
                flow -> flow.step("some", "transform", "filter", "id < 5", "columns", "q, n, n as z")
                        .step("a", "normalize", "columns", "z", "rules", "zScore")
                        .step("b", "normalize", "columns", "n", "rules", "minMax")
                        .step("c", "normalize", "rules", "digits"),
                "1|0|-1",
                "2|0.5|0",
                "1|1|1",
                "NULL|NULL|NULL");
    }

    @Test
    void aSeedMapsTextByItsCellsAsWritten() {
        sandbox.write("seeds/codes.csv", "a;b\n1.1;01.02.2024\n1.25;13.02.2024\n2;14.02.2024\n");

        gives(
                flow -> flow.step("codes", "values", "rows", "c\n1.1\n1.10\n2", "types", "c text")
                        .step("named", "normalize", "rules", "map(seeds.codes)"),
                "01.02.2024",
                "1.10",
                "14.02.2024");
    }

    @Test
    void equalValuesHaveNoZScore() {
        gives(
                flow -> flow.step("same", "values", "rows", "f" + "\n19.99".repeat(10))
                        .step("z", "normalize", "rules", "zScore")
                        .step("one", "dedupe"),
                "NULL");
    }

    @Test
    void aSeedThatWouldDoubleRowsIsRefused() {
        Run run = sandbox.run(new TestFlow("f")
                .step("t", "source", "table", "t")
                .step("clean", "normalize", "rules", "map(seeds.twice)"));

        assertThat(step(run, "clean").error()).contains("has 'a' twice");
    }

    @Test
    void dedupeKeepsTheFirstRowAndOtherColumnsBreakTies() {
        gives(
                flow -> flow.step("one", "dedupe", "keys", "q", "order", "n desc")
                        .step("few", "transform", "columns", "id"),
                "2",
                "3",
                "4");
        gives(
                flow -> flow.step("few", "transform", "columns", "q, n").step("one", "dedupe"),
                "Q1|10",
                "Q2|20",
                "Q1|30",
                "NULL|NULL");
    }

    @Test
    void unionMatchesColumnsByNameAlongParallelArrows() {
        gives(
                flow -> flow.step("a", "transform", "filter", "id > 2", "columns", "n, q")
                        .step("b", "values", "rows", "extra,N\nx,0.5\ny,99")
                        .step("all", "union", "distinct", "true", "filter", "n < 50")
                        .path("start t a all save end")
                        .path("start b all"),
                "30.0|Q1|NULL",
                "0.5|NULL|x");
    }

    @Test
    void unionLeavesOutANamedStepThatDidNotRun() {
        gives(
                flow -> flow.step("a", "transform", "filter", "id = 1", "columns", "id")
                        .step("b", "transform", "filter", "id = 2", "columns", "id")
                        .step("all", "union", "inputs", "a, b")
                        .choice("pick")
                        .path("start t pick a all save end")
                        .when("pick", "false", "b")
                        .path("b all"),
                "1");
    }

    @Test
    void pivotMakesAColumnForEachValue() {
        gives(
                flow -> flow.step(
                                "wide",
                                "pivot",
                                "groupBy",
                                "id > 2 as late",
                                "column",
                                "q",
                                "values",
                                "'Q1', null as unknown",
                                "measures",
                                "sum(n) as total, count(*)")
                        .step("named", "transform", "columns", "late, Q1_total, Q1_count, unknown_count"),
                "false|10|1|0",
                "true|60|2|1");
    }

    @Test
    void unpivotMakesARowForEachColumn() {
        gives(
                flow -> flow.step("some", "transform", "filter", "id in (1, 4)", "columns", "id, n, id / 2 as half")
                        .step("long", "unpivot", "columns", "* except (id)"),
                "1|n|10",
                "1|half|0.5",
                "4|n|NULL",
                "4|half|2");
    }

    @Test
    void selectReadsEarlierStepsAndSeeds() {
        gives(
                flow -> flow.step("large", "transform", "filter", "n > (select avg(n) from t)")
                        .step(
                                "query",
                                "select",
                                "sql",
                                "with c as (select * from seeds.cities) select l.id, c.\"to\", (select count(*) from T) from large l join c on c.\"from\" = l.city"),
                "3|Санкт-Петербург|5",
                "5|Санкт-Петербург|5");
    }

    @Test
    void aFileSinkKeepsTheOrderOfItsInput() throws IOException {
        for (String connection : CONNECTIONS) {
            sandbox.succeed(new TestFlow("f")
                    .step("t", "source", "connection", connection, "table", "t")
                    .step("sorted", "select", "sql", "select id from t order by n desc, id desc")
                    .step("save", "sink", "file", "sorted.csv", "mode", "replace"));

            assertThat(Files.readAllLines(sandbox.root.resolve("sorted.csv")))
                    .as(connection)
                    .containsExactly("id", "5", "3", "2", "1", "4");
        }
    }
}
