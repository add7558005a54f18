package dev.sluice.sql.dialect;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import java.util.List;

public final class Dialects {
    public static final Dialect DUCKDB = new DuckDbDialect();
    public static final Dialect POSTGRESQL = new PostgresDialect();
    public static final Dialect CLICKHOUSE = new ClickHouseDialect();

    private Dialects() {}

    public static List<Dialect> all() {
        return List.of(DUCKDB, POSTGRESQL, CLICKHOUSE);
    }

    public static Dialect named(String name) {
        return Names.find(all(), Dialect::name, name)
                .orElseThrow(() -> SluiceException.invalid("no dialect " + Names.quoted(name) + "."
                        + Names.suggest(name, all().stream().map(Dialect::name).toList(), "dialects")));
    }
}
