package dev.sluice.runtime;

import dev.sluice.testing.TestFlow;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives the tests of a class one project, with the warehouse and a PostgreSQL and a ClickHouse database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
abstract class OnAllDatabases {
    static final List<String> CONNECTIONS = List.of("warehouse", "pg", "ch");

    Sandbox sandbox;

    @BeforeAll
    void openProject(@TempDir Path root) {
        sandbox = Sandbox.withServers(root);
    }

    @AfterAll
    void closeProject() {
        sandbox.close();
    }

    /** Puts rows, given as CSV, into a table. */
    void load(String connection, String table, String csv, String types) {
        sandbox.succeed(new TestFlow("load")
                .step("rows", "values", "rows", csv, "types", types)
                .step("save", "sink", "connection", connection, "table", table, "mode", "replace"));
    }
}
