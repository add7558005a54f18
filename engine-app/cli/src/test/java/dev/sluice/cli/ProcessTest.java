package dev.sluice.cli;

import static dev.sluice.cli.Invocation.run;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestFlow;
import dev.sluice.testing.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Sluice as a process of its own, stopped in the middle of a write. */
@Timeout(120)
class ProcessTest {
    private static final String SLEEPERS =
            "select count(*) from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()";

    @TempDir
    Path folder;

    private Process sluice;

    /** Starts a run that has staged a file in PostgreSQL, and waits until it is inside its write. */
    @BeforeEach
    void startASlowWrite() throws IOException, InterruptedException {
        TestDatabase pg = TestServers.postgres();
        Files.writeString(
                folder.resolve("sluice.yaml"),
                "connections: {pg: {url: '%s', user: '%s', password: '%s'}}"
                        .formatted(pg.url(), pg.user(), pg.password()));
        Files.writeString(folder.resolve("a.csv"), "n\n1\n");
        onPostgres("create table target as select 0::bigint as n");
        new TestFlow("f")
                .step("file", "source", "file", "a.csv")
                .step("slow", "source", "connection", "pg", "query", "select 1 as n from pg_sleep(${seconds})")
                .step("both", "join", "left", "file", "right", "slow", "on", "l.n = r.n", "columns", "l.n")
                .step("save", "sink", "connection", "pg", "table", "target", "mode", "replace")
                .writeTo(folder);
        String java = ProcessHandle.current().info().command().orElseThrow();
        sluice = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "run",
                        "f.bpmn",
                        "-p",
                        "seconds=100")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
        awaitSleepers("1");
    }

    @AfterEach
    void stop() {
        sluice.destroyForcibly();
    }

    @Test
    void aKilledRunLeavesTheTargetAsItWasAndTheNextRunSweepsAfterIt() throws InterruptedException {
        sluice.destroyForcibly().waitFor();
        awaitSleepers("0");

        assertThat(onPostgres("select * from target")).isEqualTo("0");
        assertThat(run(folder, "runs", "--format", "json")
                        .json()
                        .at("/items/0/error")
                        .asString())
                .contains("interrupted");
        assertThat(stagingTables()).isEqualTo("1");

        run(folder, "run", "f.bpmn", "-p", "seconds=0").done();

        assertThat(onPostgres("select * from target")).isEqualTo("1");
        assertThat(stagingTables()).isEqualTo("0");
    }

    @Test
    void aTerminatedRunStopsItsSqlAndIsCancelled() throws InterruptedException {
        sluice.destroy();
        sluice.waitFor();

        assertThat(folder.resolve("output"))
                .content()
                .contains("the run was cancelled")
                .doesNotContain("Exception");
        assertThat(onPostgres(SLEEPERS)).isEqualTo("0");
        assertThat(onPostgres("select * from target")).isEqualTo("0");
        assertThat(stagingTables()).isEqualTo("0");
        assertThat(run(folder, "runs", "--format", "json")
                        .json()
                        .at("/items/0/status")
                        .asString())
                .isEqualTo("cancelled");
    }

    private String stagingTables() {
        return onPostgres("select count(*) from pg_tables where tablename like '%stage%'");
    }

    private void awaitSleepers(String count) throws InterruptedException {
        while (!onPostgres(SLEEPERS).equals(count)) {
            assertThat(sluice.isAlive() || count.equals("0"))
                    .as("the run is still going")
                    .isTrue();
            Thread.sleep(100);
        }
    }

    private String onPostgres(String sql) {
        return run(folder, "query", "--connection", "pg", "--native", "--format", "csv", sql)
                .done()
                .lines()
                .skip(1)
                .collect(joining());
    }
}
