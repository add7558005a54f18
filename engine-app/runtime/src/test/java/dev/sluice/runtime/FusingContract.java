package dev.sluice.runtime;

import static dev.sluice.runtime.Sandbox.step;
import static dev.sluice.runtime.Sandbox.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.TestFlow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Steps fuse on every database, and it cannot be seen. */
abstract class FusingContract extends OnOneDatabase {
    FusingContract(String connection) {
        super(connection);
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
}
