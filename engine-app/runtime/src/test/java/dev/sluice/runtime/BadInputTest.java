package dev.sluice.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.sql.dialect.Dialects;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestFlow;
import dev.sluice.testing.TestServers;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code check} says about flows that are wrong. */
class BadInputTest extends OnAllDatabases {
    @BeforeAll
    void loadTables() {
        load("pg", "purchases", "Район,amount,day\nНевский,1.5,2024-01-31", "");
        sandbox.write("visits.csv", "id\n1\n");
    }

    private static TestFlow reading() {
        return new TestFlow("f").step("read", "source", "connection", "pg", "table", "purchases");
    }

    @Test
    void everyProblemIsListedAtOnceAndNothingRuns() {
        TestFlow flow = reading()
                .step("first", "sink", "table", "early", "mode", "replace")
                .step(
                        "shape",
                        "transform",
                        "filter",
                        "(\"Раион\"=='Невский') and amount = day",
                        "columns",
                        "amount, uper(Район) as u")
                .step("save", "sink", "connection", "pg", "table", "purchases", "mode", "append")
                .step("odd", "transfrom")
                .step("typo", "transform", "filtr", "1", "columns", "a +")
                .step("file", "source", "file", "visit.csv")
                .step("table", "source", "connection", "pg", "table", "purchase")
                .step("where", "sink", "connection", "pgg", "table", "t", "mode", "append")
                .step("how", "sink", "table", "t");

        assertThat(sandbox.check(flow))
                .containsExactly(
                        "f.bpmn, step \"shape\", filter: no column \"Раион\". Did you mean \"Район\"?",
                        "f.bpmn, step \"shape\", filter: decimal(18, 1) and date do not go together. Convert one with cast(... as decimal(18, 1)).",
                        "f.bpmn, step \"shape\", columns: no function \"uper\" in portable SQL. Did you mean \"upper\"?",
                        "f.bpmn, step \"odd\": no step type \"transfrom\". Did you mean \"transform\"?",
                        "f.bpmn, step \"typo\", filtr: a transform step has no such setting. Did you mean \"filter\"?",
                        "f.bpmn, step \"typo\", columns: expected a column, a value or a function, but the text ends.",
                        "f.bpmn, step \"file\", file: no file \"visit.csv\" in " + sandbox.root
                                + ". Did you mean \"visits.csv\"?",
                        "f.bpmn, step \"table\", table: no table \"purchase\" on connection \"pg\". Did you mean \"purchases\"?",
                        "f.bpmn, step \"where\", connection: no connection \"pgg\" in sluice.yaml. Did you mean \"pg\"?",
                        "f.bpmn, step \"how\", mode: this setting is missing. Whether the rows replace those in the target, or append to them.");
        assertThatThrownBy(() -> sandbox.run(flow)).isInstanceOf(InvalidFlow.class);
        assertThatThrownBy(() -> sandbox.rows("warehouse", "select * from early"))
                .hasMessageContaining("no table");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            transform => filter => amount => a condition is true or false, but this is decimal(18, 1)
            transform => filter => Район = 7 => text and integer do not go together
            transform => filter => day > '31.01.2024' => '31.01.2024' is not a date like 2024-12-31
            transform => filter => sum(amount) > 1 => an aggregate cannot stand here
            transform => filter => amount > ${least} => no value for ${least}. Pass -p least=VALUE
            transform => columns => *, 1 as Amount => two columns are named "Amount"
            transform => columns => upper(amount) => "upper" takes (text), not (decimal(18, 1))
            transform => columns => cast(amount / 2 as text) => cast(x as decimal(18, 2))
            transform => input => nobody => no step "nobody"
            aggregate => measures => amount => has many values in a group
            source => table => a.b.c => expected table or schema.table to end here
            source => file => ../outside.csv => is outside the project
            source => file => .sluice/state.mv.db => flows cannot use .sluice
            source => file => SLUICE.yaml => flows cannot use SLUICE.yaml
            source => query => select 1; select 2 => a source reads one query
            truncate => table => absent => no table "absent"
            """)
    void aWrongSettingIsNamedWithItsFault(String type, String setting, String text, String message) {
        assertThat(sandbox.check(reading().step("bad", type, setting, text)))
                .singleElement()
                .asString()
                .startsWith("f.bpmn, step \"bad\", " + setting + ": ")
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            <scriptTask id='x' scriptFormat='groovy'><script>1</script></scriptTask> => <scriptTask> would run code
            <serviceTask id='x' flowable:class='java.lang.Thread'/> => flowable:class would run code
            <serviceTask id='x' flowable:type='shell'/> => flowable:type would run code
            <serviceTask id='x' flowable:expression='${1}'/> => flowable:expression would run code
            <serviceTask id='x' flowable:delegateExpression='${sink.getClass()}'/> => is its type and nothing else
            <task id='x'><extensionElements><flowable:executionListener event='start' class='A'/></extensionElements></task> => would run code
            <task id='x' flowable:skipExpression='${true}'/> => does not run flowable:skipExpression
            <userTask id='x'/> => does not run <userTask>
            <task id='x'><standardLoopCharacteristics/></task> => does not run <standardLoopCharacteristics>
            """)
    void whatCouldRunCodeOrWouldBeIgnoredIsRefused(String element, String message) {
        assertThat(sandbox.check(new TestFlow("f").xml(element).path("start x end")))
                .anySatisfy(problem -> assertThat(problem).contains("\"x\"", message));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "read.getClass()",
                "''.class",
                "a['class']",
                "a = 1",
                "x -> x",
                "read.rows.class",
                "f:g(1)",
                "true} ${false",
                "read.class"
            })
    void aConditionCanReachNoJava(String condition) {
        assertThat(sandbox.check(reading().path("start read").when("read", condition, "end")))
                .singleElement()
                .asString()
                .contains("arrow \"arrow1\", condition: ");
    }

    @Test
    void anExpressionInANameIsOnlyText() {
        Run run = sandbox.run(new TestFlow("f")
                .xml("<task id='x' name=\"${''.getClass().forName('no.Such')}\"/>")
                .path("start x end"));

        assertThat(run.status()).isEqualTo(Status.SUCCEEDED);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            <definitions><a>1 < 2</a></definitions> => bad.bpmn, line 1: this is not well-formed XML
            <!DOCTYPE d [<!ENTITY e SYSTEM "visits.csv">]><d>&e;</d> => cannot have a DOCTYPE
            <html/> => this is not BPMN 2.0
            `` => this is not well-formed XML
            """)
    void aFileThatIsNoFlowIsToldSo(String xml, String message) {
        sandbox.write("bad.bpmn", xml);

        assertThat(sandbox.project.check(sandbox.root.resolve("bad.bpmn"), Map.of()))
                .singleElement()
                .asString()
                .contains(message);
    }

    @Test
    void arrowsThatLeaveAnInputOpenAreProblems() {
        TestFlow rivals = reading()
                .step("more", "values", "rows", "a\n1")
                .step("t", "transform")
                .path("start read t end")
                .path("start more t");
        TestFlow orphan = reading().step("t", "transform").path("start read end");

        assertThat(sandbox.check(rivals)).singleElement().asString().contains("rows arrive from several steps at once");
        assertThat(sandbox.check(orphan)).singleElement().asString().contains("no arrow leads here");
        assertThat(sandbox.check(reading().path("start read ennd")))
                .singleElement()
                .asString()
                .contains("Did you mean \"end\"?");
    }

    @Test
    void aColumnThatOneBranchOfAChoiceLacksIsFound() {
        TestFlow flow = reading()
                .step("a", "transform", "columns", "day")
                .step("b", "transform", "columns", "amount")
                .step("t", "transform", "columns", "day")
                .choice("pick")
                .path("start read pick a t end")
                .when("pick", "true", "b")
                .path("b t");

        assertThat(sandbox.check(flow)).singleElement().asString().contains("step \"t\", columns: no column \"day\"");
    }

    @Test
    void theTablesThatEarlierStepsWillMakeAreKnown() {
        TestFlow flow = reading()
                .step("save", "sink", "connection", "ch", "table", "later", "mode", "replace")
                .step("again", "source", "connection", "ch", "table", "later")
                .step("t", "transform", "columns", "amount, amuont as b");

        assertThat(sandbox.check(flow))
                .containsExactly("f.bpmn, step \"t\", columns: no column \"amuont\". Did you mean \"amount\"?");
    }

    @Test
    void rowsThatDoNotSuitTheirTargetAreRefusedBeforeAnyMove() {
        sandbox.execute("pg", "create table typed (amount date, needed int not null, day date)");

        assertThat(sandbox.check(
                        reading().step("save", "sink", "connection", "pg", "table", "typed", "mode", "append")))
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("has no column \"Район\""),
                        problem -> assertThat(problem).contains("is date, but the rows bring decimal(18, 1)"),
                        problem -> assertThat(problem).contains("needs a value in \"needed\""));
        assertThat(sandbox.check(reading().step("save", "sink", "connection", "pg_ro", "table", "t", "mode", "append")))
                .singleElement()
                .asString()
                .contains("readOnly");
    }

    @Test
    void aColumnThatAFileLacksIsFoundBeforeAnAppend() {
        TestFlow flow = new TestFlow("f")
                .step("v", "values", "rows", "ID,more\n1,2")
                .step("save", "sink", "file", "visits.csv", "mode", "append");

        assertThat(sandbox.check(flow)).singleElement().asString().contains("file: visits.csv has no column \"more\"");
    }

    @Test
    void aFlowSavedInAnotherEncodingThanItSaysIsToldSo() throws IOException {
        Path flow =
                Files.write(sandbox.root.resolve("old.bpmn"), "<a>Район</a>".getBytes(Charset.forName("windows-1251")));

        assertThat(sandbox.project.check(flow, Map.of()))
                .singleElement()
                .asString()
                .endsWith("Save the file as UTF-8.");
    }

    @Test
    void aLinkDoesNotLeadOutOfTheProject(@TempDir Path outside) throws IOException {
        Files.createSymbolicLink(sandbox.root.resolve("link"), outside);

        assertThat(sandbox.check(reading().step("save", "sink", "file", "link/new/x.csv", "mode", "replace")))
                .singleElement()
                .asString()
                .contains("outside the project");
    }

    @Test
    void aParameterThatIsUnknownOrOfTheWrongTypeIsAProblem() {
        assertThat(sandbox.check(reading().parameter("count", "int", "1"), "count=many"))
                .singleElement()
                .asString()
                .contains("'many', which is not a whole number");
        assertThat(sandbox.check(reading().parameter("count", "int", "1"), "cuont=1"))
                .singleElement()
                .asString()
                .contains("Did you mean \"count\"?");
    }

    @Test
    void aWrongPasswordIsNamedAndNotShown(@TempDir Path root) {
        for (TestDatabase server : List.of(TestServers.postgres(), TestServers.clickhouse())) {
            try (Sandbox wrong = new Sandbox(
                    root,
                    "connections: {shop: {" + Sandbox.keys(new TestDatabase(server.url(), server.user(), "hunter2"))
                            + "}}")) {
                assertThat(wrong.check(new TestFlow("f").step("read", "source", "connection", "shop", "table", "t")))
                        .singleElement()
                        .asString()
                        .contains("step \"read\", connection: ", "password", "sluice.yaml")
                        .doesNotContain("hunter2");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            timezon: UTC => line 1, timezon: no such key. Did you mean "timezone"?
            timezone: Europe/Moskow => Did you mean "Europe/Moscow"?
            connections: {a: {url: x, pasword: hunter2}} => Did you mean "password"?
            connections: {a: {password: "hunter2} => this is not valid YAML
            """)
    void aWrongProjectFileIsExplainedWithoutItsSecrets(String yaml, String message, @TempDir Path root) {
        assertThatThrownBy(() -> new Sandbox(root, yaml))
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void checkingAndPreviewingLeaveNothingInTheProject(@TempDir Path root) throws IOException {
        try (Sandbox fresh = new Sandbox(root, "")) {
            Path flow = new TestFlow("f")
                    .step("v", "values", "rows", "n\n1")
                    .step("save", "sink", "table", "t", "mode", "replace")
                    .writeTo(root);

            assertThat(fresh.project.check(flow, Map.of())).isEmpty();
            assertThat(fresh.project.sql(flow, Map.of(), Dialects.CLICKHOUSE)).contains("Nullable(Int64)");
            assertThat(fresh.project
                            .previewStep(flow, "save", Map.of(), 1, Progress.SILENT)
                            .rowCount())
                    .isEqualTo(1);
            assertThat(fresh.project.runs(5)).isEmpty();
        }
        try (Stream<Path> files = Files.list(root)) {
            assertThat(files)
                    .map(file -> file.getFileName().toString())
                    .containsExactlyInAnyOrder("f.bpmn", "sluice.yaml");
        }
    }
}
