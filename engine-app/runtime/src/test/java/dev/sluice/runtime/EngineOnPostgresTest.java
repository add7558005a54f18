package dev.sluice.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.TestFlow;
import dev.sluice.testing.TestServers;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineOnPostgresTest extends EngineContract {
    @Override
    String state() {
        return "state: {" + Sandbox.keys(TestServers.postgres()) + "}";
    }

    @Test
    void twoEnginesOnOneStateRunOnlyTheirOwnJobsAndShareHistory(@TempDir Path elsewhere) {
        TestFlow flow = new TestFlow("shared")
                .step(
                        "wait",
                        "execute",
                        "connection",
                        "pg",
                        "retries",
                        "R2/PT1S",
                        "sql",
                        "select 1 / (nextval('turns') - 1)");
        sandbox.execute("pg", "create sequence turns");
        try (Sandbox other = new Sandbox(elsewhere, yaml)) {
            other.succeed(new TestFlow("idle").step("a", "values", "rows", "n\n1"));

            Run run = sandbox.succeed(flow);

            assertThat(other.project.run(run.id()).steps().get(0).attempts()).isEqualTo(2);
        }
    }
}
