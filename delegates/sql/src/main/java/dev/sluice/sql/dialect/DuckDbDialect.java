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
    protected String unless(String value, String condition, String text, String typeName) {
        return "case when " + condition + " then error(" + text + ") else " + value + " end";
    }

    @Override
    public Casts casts() {
        return new DuckDbCasts(this);
    }

    @Override
    public String wideDecimal(String value, Type type, Type result) {
        boolean narrow = !result.isUnbounded() && result.precision() <= 18 && !type.is(Type.Kind.INTEGER);
        return narrow
                ? value
                : cast(value, Type.decimal(Type.MAX_PRECISION, type.bounded().scale()));
    }

    /** It has no type past 38 digits, so each factor gives up the zeros that pad it. */
    @Override
    public String fineProduct(String left, Type type, String right) {
        Type half = Type.decimal(Type.MAX_PRECISION, Type.WIDEST_DECIMAL.scale() / 2);
        return casts().exactly(left, half, "the factor ") + " * " + casts().exactly(right, half, "the factor ");
    }

    @Override
    public String decimalResult(String value, Type result) {
        return result.isUnbounded() ? casts().widest(value) : value;
    }
}
