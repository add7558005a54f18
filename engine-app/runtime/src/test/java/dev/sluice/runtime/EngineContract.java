package dev.sluice.runtime;

import static dev.sluice.runtime.Sandbox.step;
import static dev.sluice.runtime.Sandbox.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.TestFlow;
import dev.sluice.testing.TestServers;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How tokens move and what history keeps, on each kind of state database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
abstract class EngineContract {
    private static final String EACH =
            "<multiInstanceLoopCharacteristics isSequential='%s' flowable:collection='${items}' flowable:elementVariable='item'/>";

    Sandbox sandbox;
    String yaml;

    /** The state entry of sluice.yaml. */
    abstract String state();

    @BeforeAll
    void openProject(@TempDir Path root) {
        yaml = state() + "\nvars: {limit: 5, items: [a, b, c]}\nconnections: {pg: {"
                + Sandbox.keys(TestServers.postgres()) + "}}";
        sandbox = new Sandbox(root, yaml);
        sandbox.execute("pg", "create table trail (n serial, mark text)");
    }

    @AfterAll
    void closeProject() {
        sandbox.close();
    }

    @BeforeEach
    void clearTrail() {
        sandbox.execute("pg", "truncate trail");
    }

    /** A step that leaves its id in the trail. */
    private static TestFlow mark(TestFlow flow, String... ids) {
        Stream.of(ids).forEach(id -> sql(flow, id, "insert into trail (mark) values ('" + id + "')"));
        return flow;
    }

    private static TestFlow sql(TestFlow flow, String id, String sql) {
        return flow.step(id, "execute", "connection", "pg", "sql", sql);
    }

    private static TestFlow flow() {
        return new TestFlow("flow");
    }

    private List<String> trail() {
        return sandbox.rows("pg", "select mark from trail order by n");
    }

    @Test
    void severalArrowsIntoAStepWaitForEachOtherAndRunItOnce() {
        sandbox.succeed(mark(flow(), "a", "b1", "b2", "joined")
                .path("start a joined end")
                .path("start b1 b2 joined"));

        assertThat(trail()).hasSize(4).endsWith("joined");
    }

    @Test
    void parallelBranchesOverlap() {
        // Each branch ends only once it has seen the other's lock.
        String meet = "select pg_advisory_xact_lock(%d); do $$ begin for i in 1..2000 loop"
                + " if exists (select from pg_locks where locktype = 'advisory' and objid = %d) then perform pg_sleep(0.3); return; end if;"
                + " perform pg_sleep(0.01); end loop; raise 'alone'; end $$";

        Run run = sandbox.run(sql(sql(flow(), "a", meet.formatted(1, 2)), "b", meet.formatted(2, 1))
                .path("start a end")
                .path("start b end"));

        assertThat(steps(run)).extracting(line -> line.split(" ")[1]).containsExactly("succeeded", "succeeded");
    }

    @Test
    void manyRunsWithManyBranchesRunEachStepOnceAndAllEnd() {
        TestFlow flow = mark(flow(), "last").xml("<endEvent id='other'/>").path("last end");
        IntStream.range(0, 8).forEach(i -> mark(flow, "b" + i).path("start b" + i + (i < 6 ? " last" : " other")));
        Path file = flow.writeTo(sandbox.root);
        ExecutorService users = Executors.newFixedThreadPool(10);

        List<CompletableFuture<Run>> runs = IntStream.range(0, 20)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> sandbox.project.run(file, Map.of(), Progress.SILENT), users))
                .toList();

        assertThat(runs).map(run -> run.join().status()).containsOnly(Status.SUCCEEDED);
        assertThat(sandbox.rows("pg", "select count(*) from trail group by mark"))
                .hasSize(9)
                .containsOnly("20");
        users.shutdown();
    }

    @Test
    void joinsOnParallelBranchesOfOneLoopDoNotWaitForTheNextRound() {
        sandbox.succeed(mark(flow(), "top", "a1", "a2", "a", "b1", "b2", "b", "both")
                .step("done", "source", "connection", "pg", "query", "select * from trail where mark = 'both'")
                .choice("again")
                .path("start top a1 a both done again end")
                .path("top a2 a")
                .path("top b1 b both")
                .path("top b2 b")
                .when("again", "done.rows < 2", "top"));

        assertThat(sandbox.rows("pg", "select count(*) from trail group by mark"))
                .hasSize(8)
                .containsOnly("2");
    }

    @Test
    void inALoopAStepDoesNotReadWhatABranchMadeInAnEarlierRound() {
        sandbox.succeed(flow().step("plain", "values", "rows", "mark\nplain")
                .step("seen", "source", "connection", "pg", "table", "trail")
                .step("again", "transform", "input", "plain")
                .step("special", "transform", "columns", "'special' as mark")
                .step("save", "sink", "connection", "pg", "table", "trail", "mode", "append")
                .choice("first")
                .choice("more")
                .path("start plain seen again first save more end")
                .when("first", "seen.rows == 0", "special")
                .path("special save")
                .when("more", "seen.rows == 0", "seen"));

        assertThat(trail()).containsExactly("special", "plain");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eachRoundOfAMultiInstanceLoopHasItsOwnItemAndRows(boolean sequential) {
        TestFlow round = new TestFlow("round")
                .step("read", "source", "connection", "pg", "query", "select ${item} as item, ${loopCounter} as i")
                .step("shape", "transform", "columns", "item || i as mark")
                .step("save", "sink", "connection", "pg", "table", "trail", "mode", "append");

        sandbox.succeed(flow().subProcess("each", EACH.formatted(sequential), round));

        assertThat(trail()).containsExactlyInAnyOrder("a0", "b1", "c2");
    }

    @Test
    void aCaughtFailureTakesTheBoundaryAndTellsTheError() {
        Run run = sandbox.succeed(
                sql(mark(flow(), "skipped", "after"), "tell", "insert into trail (mark) values (${error})")
                        .step("read", "source", "file", "absent.csv")
                        .catching("caught", "read")
                        .path("start read skipped after end")
                        .when("caught", "read.failed", "tell")
                        .path("tell after"));

        assertThat(step(run, "read").status()).isEqualTo(Status.FAILED);
        assertThat(trail()).hasSize(2).endsWith("after").first().asString().contains("no file \"absent.csv\"");
    }

    @Test
    void aSinksBoundaryDoesNotCatchTheFailureOfAStepFusedIntoIt() {
        Run run = sandbox.run(mark(flow(), "handler")
                .step("read", "values", "rows", "s\nx")
                .step("retype", "transform", "columns", "cast(s as date)")
                .step("save", "sink", "table", "never", "mode", "append")
                .catching("caught", "save")
                .path("start read retype save end")
                .path("caught handler end"));

        assertThat(run.error()).contains("step \"retype\"");
        assertThat(trail()).isEmpty();
    }

    @Test
    void anErrorCaughtAtASubProcessStopsTheSqlOfItsOtherBranch() {
        TestFlow inner = sql(
                        sql(
                                new TestFlow("inner"),
                                "slow",
                                "select pg_sleep(100); insert into trail (mark) values ('slow')"),
                        "bad",
                        "select pg_sleep(0.5); select 1 / 0")
                .path("start slow end")
                .path("start bad end");

        Run run = sandbox.succeed(mark(flow(), "handler")
                .subProcess("risky", "", inner)
                .catching("caught", "risky")
                .path("start risky end")
                .path("caught handler end"));

        assertThat(step(run, "slow").status()).isEqualTo(Status.CANCELLED);
        assertThat(trail()).containsExactly("handler");
    }

    @Test
    void aFailureStopsWhatFollowsItAndLetsOtherBranchesFinish() {
        Run run = sandbox.run(sql(mark(flow(), "free", "joined"), "bad", "select 1 / 0")
                .path("start bad joined end")
                .path("start free joined"));

        assertThat(run.status()).isEqualTo(Status.FAILED);
        assertThat(step(run, "bad").attempts()).isEqualTo(1);
        assertThat(trail()).containsExactly("free");
    }

    @Test
    void aRetryCycleCountsAttemptsInAllAndKeepsEach() {
        sandbox.execute("pg", "create sequence tries");
        TestFlow flow = flow().step(
                        "flaky",
                        "execute",
                        "connection",
                        "pg",
                        "retries",
                        "R${n}/PT0.1S",
                        "sql",
                        "select 1 / (nextval('tries') / 5)");

        Run exhausted = sandbox.run(flow, "n=3");
        Run recovered = sandbox.succeed(flow, "n=3");

        assertThat(step(exhausted, "flaky").attempts()).isEqualTo(3);
        assertThat(step(recovered, "flaky").tries())
                .map(attempt -> String.valueOf(attempt.error()).contains("division by zero"))
                .containsExactly(true, false);
        assertThat(step(recovered, "flaky").error()).isNull();
    }

    @Test
    void aLostConnectionIsRetriedAndTheRowsAreWrittenOnce() {
        sandbox.execute("pg", "create sequence drops");

        Run run = sandbox.succeed(flow().step(
                        "read",
                        "source",
                        "connection",
                        "pg",
                        "query",
                        "select 'once' as mark where case when nextval('drops') = 1 then pg_terminate_backend(pg_backend_pid()) else true end")
                .step("save", "sink", "connection", "pg", "table", "trail", "mode", "append"));

        assertThat(step(run, "save").attempts()).isEqualTo(2);
        assertThat(trail()).containsExactly("once");
    }

    @Test
    void aTokenThatCannotGoOnFailsTheRunWithTheReason() {
        assertThat(sandbox.run(mark(flow(), "a")
                                .choice("pick")
                                .path("start pick")
                                .when("pick", "limit > 9", "a"))
                        .error())
                .isEqualTo(
                        "flow.bpmn, element \"pick\": no condition on the arrows out of it holds. Add a default arrow.");
        assertThat(sandbox.run(flow().xml("<endEvent id='bad'><errorEventDefinition errorRef='NO_ROWS'/></endEvent>")
                                .path("start bad"))
                        .error())
                .contains("ended with the error NO_ROWS");
        assertThat(sandbox.run(mark(flow(), "a", "b")
                                .choice("pick")
                                .xml("<parallelGateway id='all'/>")
                                .path("start pick a all end")
                                .when("pick", "false", "b")
                                .path("b all"))
                        .error())
                .contains("a parallel gateway waits");
    }

    @Test
    void anErrorEndIsCaughtByItsCodeAndATerminateEndStopsTheRest() {
        TestFlow inner = new TestFlow("inner")
                .xml("<endEvent id='bad'><errorEventDefinition errorRef='ПУСТО'/></endEvent>")
                .path("start bad");

        sandbox.succeed(sql(mark(flow(), "wrong", "right"), "slow", "select pg_sleep(100)")
                .subProcess("risky", "", inner)
                .xml(
                        "<boundaryEvent id='a' attachedToRef='risky'><errorEventDefinition errorRef='OTHER'/></boundaryEvent>")
                .xml(
                        "<boundaryEvent id='b' attachedToRef='risky'><errorEventDefinition errorRef='ПУСТО'/></boundaryEvent>")
                .xml("<endEvent id='stop'><terminateEventDefinition/></endEvent>")
                .path("start risky end")
                .path("start slow end")
                .path("a wrong")
                .path("b right stop"));

        assertThat(trail()).containsExactly("right");
    }

    @Test
    void rowsThatAFailedRunRemovedFromTheirTableAreKept() {
        sandbox.execute(
                "pg", "create table inbox as select 'precious' as s; create table strict (s text check (s = ''))");

        Run run = sandbox.run(flow().step("read", "source", "connection", "pg", "table", "inbox")
                .step("empty", "truncate", "connection", "pg", "table", "inbox")
                .step("save", "sink", "connection", "pg", "table", "strict", "mode", "append"));

        Matcher kept = Pattern.compile("kept in (\\S+) on pg").matcher(run.error());
        assertThat(kept.find()).as(run.error()).isTrue();
        assertThat(sandbox.execute("pg", "select * from " + kept.group(1))).containsExactly("precious");
    }

    @Test
    void historyKeepsWhoWhenParametersAndVersions() {
        TestFlow first = sql(
                new TestFlow("audited").parameter("day", "datetime", "2026-01-02T03:04:05"),
                "a",
                "select ${limit}, ${day}, ${runId}");
        Instant before = Instant.now().minusSeconds(1);

        Run one = sandbox.succeed(first, "limit=2.50");
        Run same = sandbox.succeed(first);
        Run changed = sandbox.succeed(mark(new TestFlow("audited"), "b"));

        Run stored = sandbox.project.run(one.id().substring(0, 10));
        assertThat(stored).isEqualTo(one);
        assertThat(stored.startedBy()).isEqualTo(System.getProperty("user.name"));
        assertThat(stored.startedAt()).isBetween(before, stored.endedAt());
        assertThat(stored.parameters())
                .containsEntry("limit", new BigDecimal("2.50"))
                .containsEntry("day", LocalDateTime.parse("2026-01-02T03:04:05"));
        assertThat(step(stored, "a").sql())
                .isEqualTo("select 2.50, timestamp '2026-01-02 03:04:05', '" + one.id() + "'");
        assertThat(List.of(one, same, changed)).map(Run::version).containsExactly(1, 1, 2);
        assertThat(sandbox.project.runs(3)).map(Run::id).containsExactly(changed.id(), same.id(), one.id());
    }

    @Test
    void twoTrueConditionsThatBringDifferentRowsAreNotTakenForAChoice() {
        TestFlow flow = flow().step("sid-1A2B-77", "values", "rows", "mark\na\nb")
                .step("few", "transform", "filter", "mark = 'a'")
                .step("save", "sink", "connection", "pg", "table", "trail", "mode", "append")
                .path("start sid-1A2B-77")
                .when("sid-1A2B-77", "sid-1A2B-77.rows > 0", "few")
                .when("sid-1A2B-77", "direct", "save")
                .path("few save end");

        assertThat(sandbox.run(flow, "direct=true").error()).contains("rows arrive from several");
        sandbox.succeed(flow, "direct=false");
        assertThat(trail()).containsExactly("a");
    }

    @Test
    void aChainOfMoreStepsThanOneStatementCanHoldRuns() {
        TestFlow flow = flow().step("read", "values", "rows", "n\n0");
        IntStream.range(0, 600).forEach(i -> flow.step("s" + i, "transform", "columns", "n + 1 as n"));

        sandbox.succeed(flow.step("save", "sink", "table", "chain", "mode", "replace"));

        assertThat(sandbox.rows("warehouse", "select * from chain")).containsExactly("600");
    }
}
