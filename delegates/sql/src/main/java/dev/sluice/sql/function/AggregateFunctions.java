package dev.sluice.sql.function;

import static dev.sluice.sql.dialect.Dialects.CLICKHOUSE;
import static dev.sluice.sql.dialect.Dialects.DUCKDB;
import static dev.sluice.sql.dialect.Dialects.POSTGRESQL;
import static dev.sluice.sql.function.Operand.ANY;
import static dev.sluice.sql.function.Operand.NUMBER;
import static dev.sluice.sql.function.SqlFunction.named;

import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import dev.sluice.sql.tree.Expr;
import java.util.List;
import java.util.UUID;

/** Aggregates. All skip NULL, and all but count give NULL over no rows. */
final class AggregateFunctions {
    private AggregateFunctions() {}

    static List<SqlFunction> all() {
        return List.of(
                named("count")
                        .aggregate()
                        .takes(ANY)
                        .lastOptional()
                        .gives(Type.INTEGER)
                        .spelled((call, dialect) -> count(call))
                        .on(CLICKHOUSE, (call, dialect) -> "toInt64(ifNull(" + count(call) + ", 0))")
                        .is(
                                "The values that are not NULL; `count(*)` counts rows, and `count(distinct x)` different values.")
                        .example("count(*)", "1")
                        .example("count(distinct 'a') filter (where false)", "0"),
                named("sum")
                        .aggregate()
                        .takes(NUMBER)
                        .means(use -> use.typed(sumType(use.type(0))))
                        .spelled((call, dialect) -> of("sum", call, "{0}"))
                        .on(
                                DUCKDB,
                                (call, dialect) -> overIntegers(call)
                                        ? dialect.cast(of("sum", call, "{0}"), call.type())
                                        : of("sum", call, "{0}"))
                        .on(
                                CLICKHOUSE,
                                (call, dialect) -> of("sum", call, overIntegers(call) ? "toDecimal128({0}, 0)" : "{0}"))
                        .is("The total. Of integers or decimals it is an exact decimal of 38 digits.")
                        .example("sum(1.50)", "1.50")
                        .example("sum(1) filter (where false)", null),
                named("avg")
                        .aggregate()
                        .takes(NUMBER)
                        .means(use -> use.call("/", part("sum", use), part("count", use)))
                        .is("The mean, as a double.")
                        .example("avg(2.5)", "2.5"),
                extreme("min", "bool_and").is("The least value.").example("min('a')", "a"),
                extreme("max", "bool_or").is("The greatest value.").example("max(1 = 1)", "true"));
    }

    private static SqlFunction extreme(String name, String ofBooleans) {
        return named(name)
                .aggregate()
                .takes(ANY)
                .means(use -> use.comparable().typed(use.type(0)))
                .spelled(name + "({0})")
                .on(POSTGRESQL, (call, dialect) -> switch (call.type().kind()) {
                    case BOOLEAN -> ofBooleans + "({0})";
                    case UUID -> "cast(" + name + "(cast({0} as text) collate \"C\") as uuid)";
                    default ->
                        dialect.plainOrder(name + "(" + dialect.codePointOrder("{0}", call.type()) + ")", call.type());
                });
    }

    private static Type sumType(Type type) {
        return type.isExact() ? Coercions.decimalFor(List.of(type), Type.MAX_PRECISION, type.scale()) : type;
    }

    private static boolean overIntegers(Expr.Call call) {
        return call.operand(0).type().is(Kind.INTEGER);
    }

    private static Expr part(String name, Use use) {
        return use.calls().call(name, use.operands(), use.distinct());
    }

    private static String count(Expr.Call call) {
        return call.operands().isEmpty() ? "count(*)" : of("count", call, "{0}");
    }

    private static String of(String name, Expr.Call call, String operand) {
        return name + "(" + (call.distinct() ? "distinct " : "") + operand + ")";
    }
}
