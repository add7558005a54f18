package dev.sluice.sql.dialect;

import dev.sluice.sql.Type;

public final class DuckDbDialect extends Dialect {
    @Override
    public String name() {
        return "duckdb";
    }

    @Override
    public String typeName(Type type) {
        return switch (type.kind()) {
            case NULL, TEXT -> "varchar";
            case INTEGER -> "bigint";
            case BINARY -> "blob";
            default -> type.bounded().toString();
        };
    }

    @Override
    protected String raise(String text, String typeName) {
        return "error(" + text + ")";
    }
}
