package dev.sluice.sql.tree;

import static java.util.Objects.requireNonNull;

import dev.sluice.sql.Type;
import dev.sluice.sql.function.SqlFunction;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A typed expression whose names are resolved. Its operands already have the types that it needs. */
public sealed interface Expr {

    Type type();

    /** The expressions in it, over the same rows. */
    default List<Expr> parts() {
        return List.of();
    }

    /** Visits this expression and everything in it. */
    default void walk(Consumer<Expr> visitor) {
        visitor.accept(this);
        for (Expr operand : parts()) {
            operand.walk(visitor);
        }
    }

    default boolean contains(Predicate<Expr> test) {
        if (test.test(this)) {
            return true;
        }
        for (Expr operand : parts()) {
            if (operand.contains(test)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a bad value makes it fail, so that it matters which rows it is evaluated on. */
    default boolean canFail() {
        return contains(part -> (part instanceof Cast cast && cast.mode().refuses())
                || (part instanceof Call call && call.function().mayFail()));
    }

    /** Whether this very expression makes one value of a group's rows. */
    default boolean isAggregate() {
        return this instanceof Call call && call.function().isAggregate() && call.over() == null;
    }

    default boolean aggregates() {
        return contains(Expr::isAggregate);
    }

    default boolean hasWindow() {
        return contains(part -> part instanceof Call call && call.over() != null);
    }

    /** In a subquery, a column of the row that the subquery is evaluated for. */
    record OuterRef(ColumnRef column) implements Expr {
        @Override
        public Type type() {
            return column.type();
        }
    }

    /** @param left what {@code in} looks for */
    record Subquery(Kind kind, @Nullable Expr left, Select select, Type type) implements Expr {
        public enum Kind {
            SCALAR,
            EXISTS,
            IN,
            /** An {@code in} at a place where false and NULL mean the same. */
            IN_FILTER
        }

        @Override
        public List<Expr> parts() {
            return Stream.concat(Stream.ofNullable(left), select.outerColumns().stream())
                    .toList();
        }
    }

    /** @param table the alias of a {@link Relation.Input} */
    record ColumnRef(String table, String name, Type type) implements Expr {}

    record Literal(@Nullable Object value, Type type) implements Expr {
        public static final Literal NULL = new Literal(null, Type.NULL);

        /** The literal for a Java value of a portable type. */
        public static Literal of(Object value) {
            if (value instanceof BigDecimal decimal) {
                BigDecimal plain = decimal.scale() < 0 ? decimal.setScale(0, RoundingMode.UNNECESSARY) : decimal;
                return new Literal(plain, Type.decimal(Math.max(plain.precision(), plain.scale()), plain.scale()));
            }
            return new Literal(value, requireNonNull(TYPES.get(value.getClass()), "no portable type"));
        }

        private static final Map<Class<?>, Type> TYPES = Map.of(
                String.class, Type.TEXT,
                Long.class, Type.INTEGER,
                Double.class, Type.DOUBLE,
                Boolean.class, Type.BOOLEAN,
                LocalDate.class, Type.DATE,
                LocalTime.class, Type.TIME,
                LocalDateTime.class, Type.TIMESTAMP,
                Instant.class, Type.TIMESTAMPTZ);
    }

    /** A function, an aggregate or an operator. */
    record Call(
            SqlFunction function,
            List<Expr> operands,
            boolean distinct,
            @Nullable Window over,
            Type type) implements Expr {
        @Override
        public List<Expr> parts() {
            return over == null
                    ? operands
                    : Stream.concat(operands.stream(), over.expressions().stream())
                            .toList();
        }

        public Expr operand(int index) {
            return operands.get(index);
        }
    }

    /**
     * @param zone where a wall clock and an instant meet
     * @param subject the column that an error names, or empty
     */
    record Cast(Expr operand, Type type, Mode mode, ZoneId zone, String subject) implements Expr {
        public enum Mode {
            /** Every value converts. */
            TOTAL,
            /** A bad value fails the statement. */
            STRICT,
            /** A bad value gives NULL. */
            LENIENT,
            /** A value that would be rounded or cut fails the statement too. */
            EXACT;

            public boolean refuses() {
                return this == STRICT || this == EXACT;
            }
        }

        @Override
        public List<Expr> parts() {
            return List.of(operand);
        }
    }

    record Case(List<When> arms, @Nullable Expr otherwise, Type type) implements Expr {
        @Override
        public List<Expr> parts() {
            List<Expr> all = new ArrayList<>();
            for (When arm : arms) {
                all.add(arm.condition());
                all.add(arm.result());
            }
            if (otherwise != null) {
                all.add(otherwise);
            }
            return all;
        }
    }

    record When(Expr condition, Expr result) {}
}
