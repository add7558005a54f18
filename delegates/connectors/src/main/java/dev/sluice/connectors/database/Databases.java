package dev.sluice.connectors.database;

import dev.sluice.connectors.clickhouse.ClickHouseDatabase;
import dev.sluice.connectors.duckdb.DuckDbDatabase;
import dev.sluice.connectors.postgres.PostgresDatabase;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.dialect.Dialects;
import java.nio.file.Path;
import java.time.ZoneId;

/** Opens databases. Nothing connects, and no driver loads, until a database is first used. */
public final class Databases {
    private Databases() {}

    public static Dialect dialectOf(ConnectionSettings settings) {
        if (settings.url().startsWith("jdbc:postgresql:")) {
            return Dialects.POSTGRESQL;
        } else if (settings.url().startsWith("jdbc:clickhouse:")) {
            return Dialects.CLICKHOUSE;
        }
        throw SluiceException.invalid(settings + " has a url of no known form. In sluice.yaml, write"
                + " jdbc:postgresql://HOST:5432/DATABASE or jdbc:clickhouse://HOST:8123/DATABASE.");
    }

    public static Database open(ConnectionSettings settings, ZoneId zone) {
        return dialectOf(settings).equals(Dialects.POSTGRESQL)
                ? new PostgresDatabase(settings, zone)
                : new ClickHouseDatabase(settings);
    }

    /** A DuckDB file. It is created on first use; opened read-only, a missing file is an empty database. */
    public static Database embedded(String name, Path file, boolean readOnly, ZoneId zone) {
        return new DuckDbDatabase(name, file, readOnly, zone);
    }

    /** A DuckDB that is gone once closed. What does not fit in memory goes to a private temporary folder. */
    public static Database inMemory(String name, ZoneId zone) {
        return new DuckDbDatabase(name, null, false, zone);
    }
}
