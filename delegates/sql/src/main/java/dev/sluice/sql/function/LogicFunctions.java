package dev.sluice.sql.function;

import static dev.sluice.sql.dialect.Dialects.CLICKHOUSE;
import static dev.sluice.sql.function.Operand.ANY;
import static dev.sluice.sql.function.Operand.BOOLEAN;
import static dev.sluice.sql.function.SqlFunction.named;
import static java.util.stream.Collectors.joining;

import dev.sluice.sql.Type;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.tree.Expr;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Comparisons, three-valued logic, and choosing among values. */
final class LogicFunctions {
    private LogicFunctions() {}

    static List<SqlFunction> all() {
        return List.of(
                comparison("=")
                        .is("Equal. `==` is the same.")
                        .example("1.50 == 1.5", "true")
                        .example("'a' = null", null),
                comparison("<>").is("Not equal. `!=` is the same.").example("'a' <> 'A'", "true"),
                ordering("<")
                        .is("Less. Text is ordered by code point.")
                        .example("'B' < 'a'", "true")
                        .example("'ё' < 'я'", "false"),
                ordering("<=")
                        .is("Less or equal.")
                        .example("date '2024-01-31' <= timestamp '2024-01-31 00:00'", "true"),
                ordering(">").is("Greater.").example("date '2024-02-01' > '2024-01-31'", "true"),
                ordering(">=")
                        .is("Greater or equal. `x between a and b` includes both ends.")
                        .example("5 between 1 and 5", "true"),
                comparison("is distinct from")
                        .is("Not equal, where NULL equals NULL.")
                        .example("1 is distinct from null", "true")
                        .example("cast(null as text) is not distinct from null", "true"),
                named("is null")
                        .takes(ANY)
                        .gives(Type.BOOLEAN)
                        .binds(Precedence.COMPARISON)
                        .spelled("{0} is null")
                        .is("Has no value.")
                        .example("'' is not null", "true"),
                named("in")
                        .takes(ANY, ANY)
                        .lastRepeats()
                        .means(use -> in(use.comparable()))
                        .binds(Precedence.COMPARISON)
                        .spelled("{0} in ({1*})")
                        .is("Equal to one of the list.")
                        .example("2 in (1, 2)", "true")
                        .example("2 not in (1, null)", null)
                        .example("1.01 in (1.005, 2)", "false"),
                connective("and", Precedence.AND).is("All hold.").example("null and false", "false"),
                connective("or", Precedence.OR).is("One holds.").example("null or true", "true"),
                named("not")
                        .takes(BOOLEAN)
                        .binds(Precedence.NOT)
                        .spelled("not ({0})")
                        .is("The opposite; NULL stays NULL.")
                        .example("not 1 = 2", "true"),
                named("if", "iif")
                        .takes(BOOLEAN, ANY, ANY)
                        .means(use -> use.calls()
                                .choice(List.of(new Expr.When(use.operand(0), use.operand(1))), use.operand(2)))
                        .is("The second value where the condition is true, else the third. `case` works too.")
                        .example("if(1 > 2, 1, 2.5)", "2.5"),
                named("coalesce", "ifnull", "nvl")
                        .takes(ANY)
                        .lastRepeats()
                        .means(use -> asFirst(use.unified()))
                        .on(CLICKHOUSE, (call, dialect) -> call.canFail() ? lazyCoalesce(call) : "coalesce({0*})")
                        .is("The first value that is not NULL.")
                        .example("coalesce(null, 2, 3.5)", "2.0"),
                named("nullif")
                        .takes(ANY, ANY)
                        .means(use -> use.calls()
                                .choice(
                                        List.of(new Expr.When(
                                                use.call("=", use.operand(0), use.operand(1)), Expr.Literal.NULL)),
                                        use.operand(0)))
                        .is("NULL where the two are equal, else the first.")
                        .example("nullif('', '')", null),
                extreme("greatest").is("The greatest value, skipping NULL.").example("greatest('B', null, 'a')", "a"),
                extreme("least").is("The least value, skipping NULL.").example("least(2, null, 1.5)", "1.5"));
    }

    private static SqlFunction comparison(String symbol) {
        return named(symbol)
                .binds(Precedence.COMPARISON)
                .takes(ANY, ANY)
                .means(use -> use.comparable().typed(Type.BOOLEAN))
                .spelled((call, dialect) ->
                        compared(call, 0, dialect) + " " + symbol + " " + compared(call, 1, dialect));
    }

    private static SqlFunction ordering(String symbol) {
        return comparison(symbol)
                .spelled((call, dialect) -> ordered(call, 0, dialect) + " " + symbol + " " + ordered(call, 1, dialect));
    }

    private static SqlFunction connective(String word, Precedence precedence) {
        return named(word)
                .takes(BOOLEAN)
                .lastRepeats()
                .binds(precedence)
                .spelled((call, dialect) -> each(call, i -> "{" + i + "}", " " + word + " "));
    }

    private static SqlFunction extreme(String name) {
        return named(name)
                .takes(ANY, ANY)
                .lastRepeats()
                .means(use -> asFirst(use.comparable().unified()))
                .spelled((call, dialect) -> dialect.plainOrder(
                        name + "(" + each(call, i -> ordered(call, i, dialect), ", ") + ")", call.type()));
    }

    private static Expr asFirst(Use use) {
        return use.typed(use.type(0));
    }

    /** ClickHouse skips NULL in a list and converts the rest to the left side's type, so only plain lists stay lists. */
    private static Expr in(Use use) {
        Expr left = use.operand(0);
        List<Expr> list = use.operands().subList(1, use.operands().size());
        boolean plain = list.stream()
                .allMatch(item -> item instanceof Expr.Literal literal
                        && literal.value() != null
                        && item.type().equals(left.type()));
        return plain
                ? use.typed(Type.BOOLEAN)
                : use.calls()
                        .call(
                                "or",
                                list.stream()
                                        .map(item -> use.call("=", left, item))
                                        .toList());
    }

    private static String lazyCoalesce(Expr.Call call) {
        return "case " + each(call, i -> "when {" + i + "} is not null then {" + i + "}", " ") + " end";
    }

    private static String ordered(Expr.Call call, int index, Dialect dialect) {
        return dialect.codePointOrder(
                compared(call, index, dialect), call.operand(index).type());
    }

    private static String compared(Expr.Call call, int index, Dialect dialect) {
        Type type = call.operand(index).type();
        Type other = call.operand(index == 0 ? 1 : 0).type();
        return type.isExact() && !type.equals(other)
                ? dialect.comparedWith("{" + index + "}", type, other)
                : "{" + index + "}";
    }

    private static String each(Expr.Call call, IntFunction<String> part, String separator) {
        return IntStream.range(0, call.operands().size()).mapToObj(part).collect(joining(separator));
    }
}
