package dev.sluice.sql.dialect;

import dev.sluice.sql.Type;
import java.util.function.UnaryOperator;

final class PostgresCasts extends Casts {
    PostgresCasts(Dialect dialect) {
        super(dialect);
    }

    @Override
    protected String matches(String text, String pattern) {
        return text + " ~ " + dialect.string(pattern);
    }

    @Override
    protected String narrow(String value, Type from, Type to) {
        String rounded = "round(cast(" + value + " as numeric), " + to.bounded().scale() + ")";
        return "case when " + fits(rounded, to, UnaryOperator.identity()) + " then " + dialect.cast(rounded, to)
                + " end";
    }

    @Override
    protected String decimalText(String decimal, Type type) {
        return dialect.cast(
                type.isUnbounded() ? "trim_scale(" + decimal + ")" : "round(" + decimal + ", " + type.scale() + ")",
                Type.TEXT);
    }
}
