package dev.sluice.connectors.database;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What every database must do. Each has a subclass, which adds the tests of its own ways. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class DatabaseContract implements TypeContract, WriteContract, QueryContract {
    protected Harness db;

    protected abstract Harness open(Path folder);

    @BeforeAll
    final void connect(@TempDir Path folder) {
        db = open(folder);
    }

    @AfterAll
    final void disconnect() {
        db.close();
    }

    @Override
    public final Harness db() {
        return db;
    }
}
