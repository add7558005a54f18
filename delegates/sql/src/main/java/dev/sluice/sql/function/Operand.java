package dev.sluice.sql.function;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import dev.sluice.sql.tree.Expr;
import java.util.function.Predicate;

/** What a function takes in one position. */
@SuppressWarnings("ImmutableEnumChecker") // It holds a record and a lambda with no state.
public enum Operand {
    /** An integer passes too, since a file's codes are often read as one. */
    TEXT("text", Type.TEXT, type -> type.is(Kind.TEXT) || type.is(Kind.INTEGER)),
    /** Anything that has one spelling as text. */
    PRINTABLE("value", Type.TEXT, type -> true),
    INTEGER("integer", Type.INTEGER, type -> type.isExact() && type.scale() == 0 && !type.isUnbounded()),
    NUMBER("number", Type.INTEGER, Type::isNumber),
    DOUBLE("number", Type.DOUBLE, Type::isNumber),
    BOOLEAN("boolean", Type.BOOLEAN, type -> type.is(Kind.BOOLEAN)),
    DATE("date", Type.DATE, type -> type.is(Kind.DATE)),
    /** A date or a timestamp. An instant is taken as the wall clock of the project's zone. */
    MOMENT("date or timestamp", Type.DATE, Type::isDated),
    /** A constant such as 'day'. */
    UNIT("unit", Type.TEXT, type -> type.is(Kind.TEXT)),
    ANY("value", Type.TEXT, type -> true);

    private final String label;
    private final Type usual;

    private final Predicate<Type> accepts;

    Operand(String label, Type usual, Predicate<Type> accepts) {
        this.label = label;
        this.usual = usual;
        this.accepts = accepts;
    }

    /** A text constant passes for any type here, and is read as that type by {@link #coerce}. */
    boolean accepts(Expr value) {
        Type type = value.type();
        return type.is(Kind.NULL) || accepts.test(type) || (value instanceof Expr.Literal && type.is(Kind.TEXT));
    }

    Expr coerce(Expr value, Coercions coercions) {
        if (this == ANY) {
            return value;
        }
        Expr read = accepts.test(value.type()) ? value : coercions.readConstant(value, usual);
        Type type = read.type();
        if (!type.is(Kind.NULL) && !accepts.test(type)) {
            throw SluiceException.invalid("expected " + label + " here, not " + type + ".");
        } else if (this == MOMENT && type.is(Kind.TIMESTAMPTZ)) {
            return coercions.cast(read, Type.TIMESTAMP);
        }
        return (this == NUMBER || this == MOMENT) && !type.is(Kind.NULL) ? read : coercions.cast(read, usual);
    }

    @Override
    public String toString() {
        return label;
    }
}
