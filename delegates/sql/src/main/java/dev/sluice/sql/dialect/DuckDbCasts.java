package dev.sluice.sql.dialect;

import dev.sluice.sql.Type;

final class DuckDbCasts extends Casts {
    DuckDbCasts(Dialect dialect) {
        super(dialect);
    }

    @Override
    protected String matches(String text, String pattern) {
        return "regexp_matches(" + text + ", " + dialect.string(pattern) + ")";
    }

    @Override
    protected String narrow(String value, Type from, Type to) {
        return "try_cast(" + value + " as " + dialect.typeName(to) + ")";
    }

    @Override
    protected String decimalText(String decimal, Type type) {
        String text = dialect.cast(
                dialect.cast(
                        decimal, Type.decimal(Type.MAX_PRECISION, type.bounded().scale())),
                Type.TEXT);
        return type.isUnbounded() ? "regexp_replace(" + text + ", '[.]?0*$', '')" : text;
    }
}
