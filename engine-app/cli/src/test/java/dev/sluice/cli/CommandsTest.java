package dev.sluice.cli;

import static dev.sluice.cli.Invocation.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CommandsTest {
    @TempDir
    Path folder;

    private void flow(String cast) {
        new TestFlow("f")
                .step("read", "values", "rows", "s\n12\n${extra}", "types", "s text")
                .step("retype", "transform", "columns", cast)
                .step("save", "sink", "table", "t", "mode", "replace")
                .writeTo(folder);
    }

    @Test
    void aRunInJsonHasTheFieldsOfTheContractAndHistoryGivesTheSame() {
        flow("cast(s as integer)");

        JsonNode run = run(folder, "run", "f.bpmn", "-p", "extra=7", "--format", "json")
                .json();

        assertThat(run.propertyNames()).contains("id", "flow", "version", "status", "startedBy", "steps");
        assertThat(run.get("status").asString()).isEqualTo("succeeded");
        assertThat(run.at("/parameters/extra").asString()).isEqualTo("7");
        assertThat(run.at("/steps/1").toString())
                .contains("\"id\":\"retype\"", "\"rows\":null", "\"fusedInto\":\"save\"");
        assertThat(run.at("/steps/2").toString())
                .contains("\"attempts\":1", "\"rows\":2", "\"error\":null", "\\\"retype\\\" as (");
        assertThat(run(folder, "runs", run.get("id").asString(), "--format", "json")
                        .json())
                .isEqualTo(run);
        assertThat(run(folder, "runs", "--format", "json").json().at("/items/0/id"))
                .isEqualTo(run.get("id"));
        assertThat(run(folder, "runs", run.get("id").asString()).done()).contains("extra = 7", "-- Step \"save\"");
    }

    @Test
    void aFailedRunExitsWithOneAndStillPrintsTheRun() {
        flow("cast(s as integer)");

        Invocation failed = run(folder, "run", "f.bpmn", "-p", "extra=x", "--format", "json");

        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.json().at("/steps/1/status").asString()).isEqualTo("failed");
        assertThat(failed.err())
                .startsWith("f.bpmn, step \"retype\": cannot cast 'x'")
                .doesNotContain("Exception");
    }

    @Test
    void anInvalidFlowExitsWithTwoAndPointsAtThePlace() {
        flow("s,\n  ss as b");

        Invocation check = run(folder, "check", "-p", "extra=1");

        assertThat(check.status()).isEqualTo(2);
        assertThat(check.out()).isEqualTo("""
                f.bpmn, step "retype", columns: no column "ss". Did you mean "s"?
                    2:3    ss as b
                           ^
                1 problem in 1 flow.
                """);
        assertThat(run(folder, "check", "f.bpmn", "-p", "extra=1", "--format", "json")
                        .json()
                        .at("/items/0/position/column")
                        .asInt())
                .isEqualTo(3);
        assertThat(run(folder, "run", "f.bpmn", "-p", "extra=1").status()).isEqualTo(2);
        assertThat(run(folder, "runs", "--format", "json").done()).isEqualTo("{\"items\":[]}\n");
    }

    @Test
    void aTableKeepsEveryDigitAndItsTextInEachFormat() {
        String sql =
                "select 1; select 12345678901234567890.120 as n, date '2024-01-31' as d, 'a,\"b\"\n' as t, '' as e, null as z, 1 = 1 as b";

        assertThat(run(folder, "query", sql, "--format", "json").done())
                .contains("{\"columns\":[{\"name\":\"n\",\"type\":\"decimal(23, 3)\"},")
                .endsWith(
                        "\"rows\":[[12345678901234567890.120,\"2024-01-31\",\"a,\\\"b\\\"\\n\",\"\",null,true]],\"rowCount\":1}\n");
        assertThat(run(folder, "query", sql, "--format", "csv").done())
                .isEqualTo("n,d,t,e,z,b\n12345678901234567890.120,2024-01-31,\"a,\"\"b\"\"\n\",\"\",,true\n");
        assertThat(run(folder, "query", sql).done())
                .contains("a,\"b\"\\n", "NULL")
                .endsWith("(1 row)\n");
    }

    @Test
    void aPreviewOfAFileTakesSettingsAndCountsAllRows() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "code;sum\n1;1,5\n2;2,25\n");

        assertThat(run(folder, "preview", "a.csv", "--set", "types=code text", "--limit", "1", "--format", "json")
                        .done())
                .isEqualTo(
                        "{\"columns\":[{\"name\":\"code\",\"type\":\"text\"},{\"name\":\"sum\",\"type\":\"decimal(18, 2)\"}],\"rows\":[[\"1\",1.50]],\"rowCount\":2}\n");
        assertThat(folder.resolve(".sluice")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            qeury                               | 2 | Did you mean "query"?
            run;absent.bpmn                     | 2 | no file
            sql;f.bpmn;--dialect;postgres       | 2 | Did you mean "postgresql"?
            preview;f.bpmn                      | 2 | --step
            query;drop table t                  | 2 | --native
            query;select * from nope            | 2 | no table "nope"
            query;select cast(s as date) from (select 'x' as s) q | 1 | cannot cast 'x'
            runs;abc                            | 2 | no run "abc"
            query;--native;selec                | 2 | syntax error
            init;sales-sumary                   | 2 | Did you mean "sales-summary"?
            runs;--project;nowhere              | 2 | there is no folder
            """)
    void aWrongCallIsExplainedOnStandardError(String call, int status, String message) {
        flow("s");

        Invocation result = run(folder, call.split(";"));

        assertThat(result.err()).contains(message).doesNotContain("Exception");
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.out()).isEmpty();
    }

    @Test
    void aWrongStatementAfterOneThatRanIsAFailureAndNotAnInvalidCall() {
        Invocation result = run(folder, "query", "--native", "create table t (n int); selec");

        assertThat(result.err()).startsWith("statement 2 failed");
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    void initOverwritesNothing() throws IOException {
        Files.writeString(folder.resolve("sluice.yaml"), "# mine");

        assertThat(run(folder, "init").err()).contains("exists already");

        assertThat(folder.resolve("sluice.yaml")).hasContent("# mine");
        assertThat(folder.resolve("flow.bpmn")).doesNotExist();
    }
}
