package dev.sluice.sql.function;

import static dev.sluice.sql.dialect.Dialects.CLICKHOUSE;
import static dev.sluice.sql.dialect.Dialects.DUCKDB;
import static dev.sluice.sql.dialect.Dialects.POSTGRESQL;
import static dev.sluice.sql.function.Operand.ANY;
import static dev.sluice.sql.function.Operand.BOOLEAN;
import static dev.sluice.sql.function.Operand.DOUBLE;
import static dev.sluice.sql.function.Operand.NUMBER;
import static dev.sluice.sql.function.Operand.PRINTABLE;
import static dev.sluice.sql.function.Operand.TEXT;
import static dev.sluice.sql.function.SqlFunction.named;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import dev.sluice.sql.dialect.Dialect;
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
                        .overWindow()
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
                        .overWindow()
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
                                (call, dialect) -> of(
                                        "sum",
                                        call,
                                        overIntegers(call) ? "toDecimal128(toNullable({0}), 0)" : "toNullable({0})"))
                        .is("The total. Of integers or decimals it is an exact decimal of 38 digits.")
                        .example("sum(1.50)", "1.50")
                        .example("sum(1) filter (where false)", null),
                named("avg")
                        .aggregate()
                        .overWindow()
                        .takes(NUMBER)
                        .means(use -> use.call("/", part("sum", use), part("count", use)))
                        .is("The mean, as a double.")
                        .example("avg(2.5)", "2.5"),
                extreme("min", "bool_and").is("The least value.").example("min('a')", "a"),
                extreme("max", "bool_or").is("The greatest value.").example("max(1 = 1)", "true"),
                truth("bool_and", "min").is("Whether all are true.").example("bool_and(1 = 2)", "false"),
                truth("bool_or", "max").is("Whether any is true.").example("bool_or(1 = 1)", "true"),
                spread(2, "stddevSampStable", "stddev_samp", "stddev")
                        .is("The standard deviation of a sample; NULL for one value.")
                        .example("stddev(5)", null),
                spread(1, "stddevPopStable", "stddev_pop")
                        .is("The standard deviation of a population.")
                        .example("stddev_pop(5)", "0"),
                spread(2, "varSampStable", "var_samp", "variance")
                        .is("The variance of a sample.")
                        .example("variance(5)", null),
                named("percentile")
                        .aggregate()
                        .takes(DOUBLE, DOUBLE)
                        .means(AggregateFunctions::percentile)
                        .on(DUCKDB, "quantile_cont({0}, {1})")
                        .on(POSTGRESQL, "percentile_cont({1}) within group (order by {0})")
                        .on(CLICKHOUSE, "quantileExactInclusive({1})(toNullable({0}))")
                        .is("The value at this share of the sorted values, interpolated.")
                        .example("percentile(4, 0.9)", "4"),
                named("median")
                        .aggregate()
                        .takes(DOUBLE)
                        .means(use -> use.calls()
                                .call(
                                        "percentile",
                                        List.of(use.operand(0), Expr.Literal.of(0.5)),
                                        use.distinct(),
                                        null))
                        .is("The middle value.")
                        .example("median(2.5)", "2.5"),
                named("string_agg")
                        .aggregate()
                        .takes(PRINTABLE, TEXT, ANY, BOOLEAN)
                        .lastOptional()
                        .lastOptional()
                        .means(AggregateFunctions::joined)
                        .spelled(AggregateFunctions::joinedInOrder)
                        .on(CLICKHOUSE, (call, dialect) -> joinedFromArray(call))
                        .is(
                                "The values with a separator between them, sorted. `string_agg(x, ', ' order by k desc)` sorts by a key first.")
                        .example("string_agg('a', ', ')", "a"));
    }

    private static SqlFunction truth(String name, String extreme) {
        return named(name).aggregate().overWindow().takes(BOOLEAN).means(use -> part(extreme, use));
    }

    private static SqlFunction spread(int fewest, String onClickHouse, String... names) {
        return named(names)
                .aggregate()
                .overWindow()
                .takes(DOUBLE)
                .spelled((call, dialect) -> of(names[0], call, "{0}"))
                .on(
                        CLICKHOUSE,
                        (call, dialect) -> "if(" + of("count", call, "{0}") + " >= " + fewest + ", "
                                + of(onClickHouse, call, "{0}") + ", null)");
    }

    private static Expr percentile(Use use) {
        double share = (Double) use.constant(1, "share");
        if (share < 0 || share > 1 || use.distinct()) {
            throw SluiceException.invalid("percentile takes a share from 0 to 1, and no distinct.");
        }
        return use.typed(Type.DOUBLE);
    }

    private static Expr joined(Use use) {
        use.constant(1, "separator");
        boolean keyed = use.operands().size() > 2;
        if (keyed && (use.distinct() || use.operands().size() < 4)) {
            throw SluiceException.invalid("write string_agg(distinct x, ', ') or string_agg(x, ', ' order by key).");
        } else if (keyed) {
            Coercions.requireComparable(use.type(2));
        }
        return use.typed(Type.TEXT);
    }

    private static boolean descending(Expr.Call call) {
        return call.operand(3).equals(Expr.Literal.of(true));
    }

    /** The values themselves break ties, so that the order is never the database's choice. */
    private static String joinedInOrder(Expr.Call call, Dialect dialect) {
        String value = dialect.codePointOrder("{0}", Type.TEXT);
        String key = call.operands().size() > 2
                ? dialect.codePointOrder("{2}", call.operand(2).type()) + (descending(call) ? " desc" : "")
                        + " nulls last, "
                : "";
        boolean constant = call.operand(0) instanceof Expr.Literal && key.isEmpty();
        return dialect.plainOrder(
                of("string_agg", call, value + ", {1}" + (constant ? "" : " order by " + key + value)), Type.TEXT);
    }

    private static String joinedFromArray(Expr.Call call) {
        String values = call.operands().size() == 2
                ? "arraySort(" + (call.distinct() ? "groupUniqArray" : "groupArray") + "({0}))"
                : "arrayMap(p -> p.2, "
                        + (descending(call)
                                ? "arraySort(p -> (p.1 is null, -indexOf(arraySort(groupUniqArray({2})), p.1), p.2), "
                                : "arraySort(")
                        + "groupArray(({2}, {0}))))";
        return "if(ifNull(count({0}), 0) = 0, null, arrayStringConcat(" + values + ", {1}))";
    }

    private static SqlFunction extreme(String name, String ofBooleans) {
        return named(name)
                .aggregate()
                .overWindow()
                .takes(ANY)
                .means(use -> use.comparable().typed(use.type(0)))
                .spelled(name + "({0}){over}")
                .on(
                        CLICKHOUSE,
                        (call, dialect) -> dialect.plainOrder(
                                name + "(toNullable(" + dialect.codePointOrder("{0}", call.type()) + ")){over}",
                                call.type()))
                .on(POSTGRESQL, (call, dialect) -> switch (call.type().kind()) {
                    case BOOLEAN -> ofBooleans + "({0}){over}";
                    case UUID -> "cast(" + name + "(cast({0} as text) collate \"C\"){over} as uuid)";
                    default ->
                        dialect.plainOrder(
                                name + "(" + dialect.codePointOrder("{0}", call.type()) + "){over}", call.type());
                });
    }

    private static Type sumType(Type type) {
        return type.isExact() ? Coercions.decimalFor(List.of(type), Type.MAX_PRECISION, type.scale()) : type;
    }

    private static boolean overIntegers(Expr.Call call) {
        return call.operand(0).type().is(Kind.INTEGER);
    }

    private static Expr part(String name, Use use) {
        return use.calls().call(name, use.operands(), use.distinct(), use.over());
    }

    private static String count(Expr.Call call) {
        return call.operands().isEmpty() ? "count(*){over}" : of("count", call, "{0}");
    }

    private static String of(String name, Expr.Call call, String operand) {
        return name + "(" + (call.distinct() ? "distinct " : "") + operand + "){over}";
    }
}
