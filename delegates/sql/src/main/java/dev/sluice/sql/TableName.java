package dev.sluice.sql;

import org.jspecify.annotations.Nullable;

/** A table's name. The schema is what ClickHouse calls a database; null means the connection's default. */
public record TableName(@Nullable String schema, String name) {
    /** The name as a user would type it. */
    @Override
    public String toString() {
        return (schema == null ? "" : Names.typed(schema) + ".") + Names.typed(name);
    }
}
