package dev.sluice.testing;

import java.util.concurrent.atomic.AtomicInteger;

/** Real servers for tests. Each starts on first use and stops when the JVM exits. */
public final class TestServers {
    static final String USER = "sluice";
    static final String PASSWORD = "test-s3cret";

    private static final AtomicInteger DATABASES = new AtomicInteger();
    private static final PostgresServer POSTGRES = new PostgresServer();
    private static final ClickHouseServer CLICKHOUSE = new ClickHouseServer();

    private TestServers() {}

    /** A new database in UTF-8 with the ICU collation en-US. Its user is a superuser. */
    public static TestDatabase postgres() {
        return POSTGRES.newDatabase(nextName());
    }

    /** A new database on a server whose zone is America/New_York. */
    public static TestDatabase clickhouse() {
        return CLICKHOUSE.newDatabase(nextName());
    }

    private static String nextName() {
        return "test_" + DATABASES.incrementAndGet();
    }
}
