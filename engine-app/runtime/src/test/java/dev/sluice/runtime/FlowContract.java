package dev.sluice.runtime;

import static dev.sluice.runtime.Sandbox.step;
import static dev.sluice.runtime.Sandbox.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testing.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What flows do on every database. */
abstract class FlowContract extends OnAllDatabases {
    private final String db;

    FlowContract(String connection) {
        this.db = connection;
    }

    private TestFlow from(String table) {
        return new TestFlow("flow").step("read", "source", "connection", db, "table", table);
    }

    private TestFlow into(TestFlow flow, String id, String table, String mode) {
        return flow.step(id, "sink", "connection", db, "table", table, "mode", mode);
    }

    private List<String> rows(String sql) {
        return sandbox.rows(db, sql);
    }

    @BeforeAll
    void loadTables() {
        load(db, "orders", "id,customer,amount\n1,1,10.50\n2,1,4.50\n3,2,100\n4,9,7\n5,,1", "");
        load(db, "customers", "id,Имя\n1,Анна\n2,Jörg\n3,Nobody", "");
        load(db, "codes", "kind,code\nnumber,12\nword,twelve\nnumber, 7\nnumber,", "code text");
    }

    @AfterEach
    void leavesNoStaging() {
        assertThat(sandbox.staging(db)).isEmpty();
    }

    @Test
    void filterJoinAndAggregateAreOneStatement() {
        Run run = sandbox.succeed(into(
                        from("orders")
                                .step("large", "transform", "filter", "amount > 2")
                                .step("people", "source", "connection", db, "table", "CUSTOMERS")
                                .step(
                                        "both",
                                        "join",
                                        "left",
                                        "large",
                                        "right",
                                        "people",
                                        "type",
                                        "left",
                                        "on",
                                        "l.customer == r.ID")
                                .step(
                                        "sums",
                                        "aggregate",
                                        "groupBy",
                                        "имя",
                                        "measures",
                                        "count(id_right) as known, sum(amount) as total"),
                        "save",
                        "totals",
                        "replace")
                .path("start read large both sums save end")
                .path("start people both"));

        assertThat(rows("select * from totals order by 1"))
                .containsExactly("Jörg|1|100.00", "Анна|2|15.00", "NULL|0|7.00");
        assertThat(steps(run))
                .containsExactlyInAnyOrder(
                        "read succeeded in save",
                        "large succeeded in save",
                        "people succeeded in save",
                        "both succeeded in save",
                        "sums succeeded in save",
                        "save succeeded 3");
        assertThat(step(run, "save").sql()).containsOnlyOnce("group by").contains("\"large\" as (", "left join");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "inner; l.id, r.id as r; 1|1 2|1 3|2",
                "left; l.id, r.id as r; 1|1 2|1 3|2 4|NULL 5|NULL",
                "right; l.id, r.id as r; 1|1 2|1 3|2 NULL|3",
                "full; l.id, r.id as r; 1|1 2|1 3|2 4|NULL 5|NULL NULL|3",
                "semi; id; 1 2 3",
                "anti; id; 4 5"
            })
    void eachTypeOfJoinKeepsItsRows(String type, String columns, String expected) {
        sandbox.succeed(into(
                from("orders")
                        .step("people", "source", "connection", db, "table", "customers")
                        .step(
                                "both",
                                "join",
                                "left",
                                "read",
                                "right",
                                "people",
                                "type",
                                type,
                                "on",
                                "l.customer = r.id",
                                "columns",
                                columns),
                "save",
                "joined_" + type,
                "replace"));

        assertThat(rows("select * from joined_" + type + " order by 1")).containsExactly(expected.split(" "));
    }

    @Test
    void replaceRemovesTheOldRowsAndAppendKeepsThem() {
        sandbox.succeed(into(from("customers"), "save", "copies", "append"));
        sandbox.succeed(into(from("customers"), "save", "copies", "append"));
        assertThat(rows("select count(*) from copies")).containsExactly("6");

        sandbox.succeed(into(from("customers"), "save", "copies", "replace"));
        assertThat(rows("select id from copies order by id")).containsExactly("1", "2", "3");
    }

    @Test
    void aSinkYieldsItsWholeTarget() {
        load(db, "log", "id,Имя\n0,old", "");

        sandbox.succeed(into(
                into(from("customers"), "add", "log", "append").step("n", "aggregate", "measures", "count(*) as n"),
                "save",
                "log_size",
                "replace"));

        assertThat(rows("select * from log_size")).containsExactly("4");
    }

    @Test
    void aLoopAppendsEachRoundOnce() {
        load(db, "rounds", "n\n0", "");

        Run run = sandbox.succeed(
                into(from("rounds").step("next", "aggregate", "measures", "max(n) + 1 as n"), "add", "rounds", "append")
                        .step("few", "transform", "filter", "n >= 4")
                        .choice("again")
                        .path("start read next add few again end")
                        .when("again", "few.rows == 0", "read"));

        assertThat(rows("select n from rounds order by n")).containsExactly("0", "1", "2", "3", "4");
        assertThat(steps(run))
                .filteredOn(line -> line.startsWith("add"))
                .hasSize(4)
                .containsOnly("add succeeded 1");
    }

    @Test
    void aSourceBeforeALoopIsReadOnceThoughTheLoopWritesItsTable() {
        load(db, "seed", "n\n1\n2", "");

        sandbox.succeed(from("seed")
                .subProcess(
                        "thrice",
                        "<multiInstanceLoopCharacteristics isSequential='true'><loopCardinality>3</loopCardinality></multiInstanceLoopCharacteristics>",
                        into(
                                new TestFlow("inner")
                                        .step("shift", "transform", "columns", "n + 10 * (${loopCounter} + 1) as n"),
                                "add",
                                "seed",
                                "append")));

        assertThat(rows("select n from seed order by n")).containsExactly("1", "2", "11", "12", "21", "22", "31", "32");
    }

    @ParameterizedTest
    @CsvSource({"small, 2 5", "large, 1 3 4", "all, 1 2 3 4 5"})
    void afterAChoiceAStepReadsTheBranchThatRan(String size, String expected) {
        sandbox.succeed(
                into(from("orders"), "save", "chosen", "replace")
                        .step("small", "transform", "filter", "amount < 5")
                        .step("large", "transform", "filter", "amount >= 5")
                        .choice("which")
                        .path("start read which save end")
                        .when("which", "size == 'small'", "small")
                        .when("which", "size == 'large'", "large")
                        .path("small save")
                        .path("large save"),
                "size=" + size);

        assertThat(rows("select id from chosen order by id")).containsExactly(expected.split(" "));
    }

    @Test
    void aSourceKeepsItsRowsThoughALaterStepEmptiesItsTable() {
        load(db, "inbox", "n\n1\n2\n3", "");

        sandbox.succeed(into(
                from("inbox")
                        .step("odd", "transform", "filter", "n % 2 = 1")
                        .step("empty", "truncate", "connection", db, "table", "inbox"),
                "save",
                "inbox",
                "append"));

        assertThat(rows("select n from inbox order by n")).containsExactly("1", "3");
    }

    @Test
    void aTableCanBeReplacedFromItself() {
        load(db, "self", "n\n1\n2", "");

        sandbox.succeed(
                into(from("self").step("twice", "transform", "columns", "n * 2 as n"), "save", "self", "replace"));

        assertThat(rows("select n from self order by n")).containsExactly("2", "4");
    }

    @Test
    void twoSinksGetTheSameRowsFromOneComputation() {
        Run run = sandbox.succeed(into(
                        into(from("orders").step("some", "transform", "filter", "id < 3"), "a", "twin_a", "replace"),
                        "b",
                        "twin_b",
                        "replace")
                .path("start read some a end")
                .path("some b end"));

        assertThat(steps(run))
                .containsExactlyInAnyOrder(
                        "read succeeded in some", "some succeeded 2", "a succeeded 2", "b succeeded 2");
        assertThat(rows("select * from twin_a order by 1"))
                .isEqualTo(rows("select * from twin_b order by 1"))
                .hasSize(2);
    }

    @Test
    void aCastThatFailsInAFusedChainIsBlamedOnItsOwnStep() {
        load(db, "untouched", "code\n99", "");

        Run run = sandbox.run(into(
                from("codes")
                        .step("before", "transform", "filter", "code is not null")
                        .step("retype", "transform", "columns", "cast(code as integer)")
                        .step("after", "transform", "columns", "code + 1 as code"),
                "save",
                "untouched",
                "replace"));

        assertThat(run.status()).isEqualTo(Status.FAILED);
        assertThat(steps(run))
                .containsExactly(
                        "read succeeded null",
                        "before succeeded null",
                        "retype failed null",
                        "after cancelled null",
                        "save cancelled null");
        assertThat(run.error())
                .startsWith("flow.bpmn, step \"retype\": cannot cast 'twelve' in column \"code\" to integer")
                .contains("try_cast");
        assertThat(rows("select * from untouched")).containsExactly("99");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {"kind = 'number'; *", "true; kind"})
    void aLaterStepDoesNotHideAFailingCastByDroppingItsRowOrColumn(String filter, String columns) {
        Run run = sandbox.run(into(
                from("codes")
                        .step("retype", "transform", "columns", "kind, cast(code as integer)")
                        .step("drop", "transform", "filter", filter, "columns", columns),
                "save",
                "never",
                "replace"));

        assertThat(step(run, "retype").error()).contains("'twelve'");
    }

    @Test
    void aFilterProtectsTheCastsAfterIt() {
        sandbox.succeed(into(
                from("codes")
                        .step(
                                "numbers",
                                "transform",
                                "filter",
                                "kind || '' = 'number' and cast(code as integer) > 0",
                                "columns",
                                "code")
                        .step(
                                "large",
                                "transform",
                                "filter",
                                "cast(code as integer) > 8",
                                "columns",
                                "cast(code as integer) as n"),
                "save",
                "protected",
                "replace"));

        assertThat(rows("select * from protected")).containsExactly("12");
    }

    @Test
    void aJoinProtectsTheCastInItsFilter() {
        sandbox.succeed(into(
                from("codes")
                        .step("kinds", "values", "rows", "kind\nnumber")
                        .step(
                                "both",
                                "join",
                                "left",
                                "read",
                                "right",
                                "kinds",
                                "on",
                                "l.kind = r.kind",
                                "columns",
                                "code",
                                "filter",
                                "cast(code as integer) > 8"),
                "save",
                "protected_by_join",
                "replace"));

        assertThat(rows("select * from protected_by_join")).containsExactly("12");
    }

    @Test
    void aFailingStepStopsTheTruncateAfterIt() {
        load(db, "precious", "code\n1", "");

        Run run = sandbox.run(into(
                from("codes")
                        .step("retype", "transform", "columns", "cast(code as integer)")
                        .step("empty", "truncate", "connection", db, "table", "precious"),
                "save",
                "precious",
                "append"));

        assertThat(steps(run)).containsExactly("read succeeded null", "retype failed null");
        assertThat(rows("select * from precious")).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource({"amount / 3 as cents, 2.33333", "(amount - 10.5) * 0.001 as cents, -0.0035"})
    void aValueThatItsColumnWouldRoundFailsTheWrite(String columns, String value) {
        load(db, "narrow", "cents\n1.50", "cents decimal(6, 2)");

        Run run = sandbox.run(into(
                from("orders").step("cut", "transform", "filter", "id in (1, 4)", "columns", columns),
                "save",
                "narrow",
                "replace"));

        assertThat(step(run, "save").error()).contains("column \"cents\" is decimal(6, 2), and cannot hold '" + value);
        assertThat(rows("select * from narrow")).containsExactly("1.50");
    }

    @Test
    void mappingRenamesAndTheRestMatchIgnoringCase() {
        load(db, "mapped", "NAME,ID\nold,0", "");

        sandbox.succeed(from("customers")
                .step(
                        "save",
                        "sink",
                        "connection",
                        db,
                        "table",
                        "mapped",
                        "mode",
                        "replace",
                        "mapping",
                        "Имя as name"));

        assertThat(rows("select * from mapped order by id")).containsExactly("Анна|1", "Jörg|2", "Nobody|3");
    }

    @Test
    void aParameterIsAValueWhereverItStands() {
        String awkward = "x'); drop table orders; -- \\' ${x}";

        sandbox.succeed(
                into(
                        new TestFlow("flow")
                                .parameter("n", "int", "-3")
                                .step(
                                        "read",
                                        "source",
                                        "connection",
                                        db,
                                        "query",
                                        "select ${text} as a, '<${text}>' as b, 1 -${n} as c -- ${unset}")
                                .step(
                                        "more",
                                        "transform",
                                        "columns",
                                        "*, ${text} as d, '<${text}>' as e, 1 -${n} as f"),
                        "save",
                        "values_${suffix}",
                        "replace"),
                "text=" + awkward,
                "suffix=1");

        String half = awkward + "|<" + awkward + ">|4";
        assertThat(rows("select * from values_1")).containsExactly(half + "|" + half);
    }

    @Test
    void aNativeQueryMayNameATableThatAStepIsNamedAfter() {
        sandbox.succeed(into(
                new TestFlow("flow")
                        .step("customers", "source", "connection", db, "table", "orders")
                        .step(
                                "people",
                                "source",
                                "connection",
                                db,
                                "query",
                                "select count(*) as people from customers;")
                        .step(
                                "both",
                                "join",
                                "left",
                                "customers",
                                "right",
                                "people",
                                "type",
                                "cross",
                                "columns",
                                "id, people",
                                "filter",
                                "id = 1"),
                "save",
                "shadowed",
                "replace"));

        assertThat(rows("select * from shadowed")).containsExactly("1|3");
    }

    @Test
    void aTableThatAnEarlierStatementMakesCanBeRead() {
        sandbox.succeed(into(
                new TestFlow("flow")
                        .step(
                                "make",
                                "execute",
                                "connection",
                                db,
                                "sql",
                                "create view made as select 'a;b' as s; -- done")
                        .step("read", "source", "connection", db, "table", "made"),
                "save",
                "from_made",
                "replace"));

        assertThat(rows("select * from from_made")).containsExactly("a;b");
    }

    @Test
    void longCyrillicHeadersAndEmptyColumnsOfAFileArriveWhole() {
        String name = "Основной государственный регистрационный номер организации";
        sandbox.write("long.csv", name + " 1;Пусто;" + name + " 2\n007;;1,5\n");
        TestFlow flow =
                into(new TestFlow("flow").step("read", "source", "file", "long.csv"), "save", "long_names", "append");

        sandbox.succeed(flow);
        sandbox.succeed(flow);

        assertThat(rows("select \"" + name + " 1\", Пусто, \"" + name + " 2\" from long_names"))
                .containsExactly("007|NULL|1.5", "007|NULL|1.5");
    }

    @Test
    void aFileSinkWritesItsHeaderEvenWithNoRows() throws IOException {
        TestFlow flow = from("customers")
                .step("some", "transform", "filter", "id = ${id}")
                .step("save", "sink", "file", "out/${id}.csv", "mode", "replace");

        sandbox.succeed(flow, "id=1");
        sandbox.succeed(flow, "id=0");

        assertThat(Files.readString(sandbox.root.resolve("out/1.csv"))).isEqualTo("id,Имя\n1,Анна\n");
        assertThat(Files.readString(sandbox.root.resolve("out/0.csv"))).isEqualTo("id,Имя\n");
    }

    @Test
    void aPreviewShowsWhatEarlierWritesWouldLeaveAndWritesNothing() {
        load(db, "previewed", "id,Имя\n0,old", "");
        Path flow = into(into(from("customers"), "add", "previewed", "append"), "again", "not_made", "replace")
                .step("ids", "aggregate", "measures", "count(*), min(id)")
                .writeTo(sandbox.root);

        Preview whole = sandbox.project.previewStep(flow, "ids", Map.of(), 5, Progress.SILENT);
        Preview cut = sandbox.project.previewStep(flow, "add", Map.of(), 1, Progress.SILENT);

        assertThat(Sandbox.shown(whole.rows())).containsExactly("4|0");
        assertThat(cut.rows()).hasSize(1);
        assertThat(cut.rowCount()).isEqualTo(4);
        assertThat(rows("select count(*) from previewed")).containsExactly("1");
        assertThatThrownBy(() -> rows("select * from not_made")).hasMessageContaining("no table");
    }

    @Test
    void theSqlThatIsPrintedRunsAndHoldsTheQueryThatARunSends() {
        TestFlow flow = into(
                from("orders").step("large", "transform", "filter", "amount > 50", "columns", "id"),
                "save",
                "printed",
                "append");
        String script = sandbox.project.sql(flow.writeTo(sandbox.root), Map.of(), null);

        sandbox.execute(db, script);
        Run run = sandbox.succeed(flow);

        assertThat(rows("select * from printed")).containsExactly("3", "3");
        assertThat(step(run, "save").sql())
                .contains(script.substring(script.indexOf("with "), script.lastIndexOf(';')));
    }
}
