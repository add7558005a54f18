package dev.sluice.sql.function;

import static dev.sluice.sql.dialect.Dialects.CLICKHOUSE;
import static dev.sluice.sql.dialect.Dialects.DUCKDB;
import static dev.sluice.sql.dialect.Dialects.POSTGRESQL;
import static dev.sluice.sql.function.Coercions.decimalFor;
import static dev.sluice.sql.function.Coercions.wholeDigits;
import static dev.sluice.sql.function.Operand.DOUBLE;
import static dev.sluice.sql.function.Operand.INTEGER;
import static dev.sluice.sql.function.Operand.NUMBER;
import static dev.sluice.sql.function.SqlFunction.infix;
import static dev.sluice.sql.function.SqlFunction.named;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.tree.Expr;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.BinaryOperator;

/** Arithmetic. Integers and decimals stay exact, and fail rather than wrap. */
final class NumberFunctions {
    /** From here on a double has no fraction left to round. */
    private static final double WHOLE_DOUBLES = 1e16;

    private static final double LARGEST_ROUNDED = 1e20;
    private static final int MOST_ROUNDED_DIGITS = 18;

    private static final int ROOMY_SCALE = 24;

    private NumberFunctions() {}

    static List<SqlFunction> all() {
        return List.of(
                arithmetic("+", Precedence.SUM, NumberFunctions::sumType)
                        .is("Sum.")
                        .example("0.1 + 0.2", "0.3"),
                arithmetic("-", Precedence.SUM, NumberFunctions::sumType)
                        .is("Difference.")
                        .example("1 - (2 - 5)", "4"),
                named("-")
                        .takes(NUMBER)
                        .means(NumberFunctions::negated)
                        .is("The opposite number.")
                        .example("- -1.5", "1.5"),
                arithmetic("*", Precedence.PRODUCT, NumberFunctions::productType)
                        .is("Product.")
                        .example("7 * 2000000000", "14000000000")
                        .example("123456789.12 * 123456789.12", "15241578779820150.3744"),
                infix("/", Precedence.PRODUCT)
                        .takes(DOUBLE, DOUBLE)
                        .spelled("{0} / nullif({1}, 0)")
                        .is("Quotient, as a double. Dividing by zero gives NULL.")
                        .example("7 / 2", "3.5")
                        .example("7.00 / 0", null),
                named("div")
                        .takes(INTEGER, INTEGER)
                        .on(DUCKDB, "({0} // nullif({1}, 0))")
                        .on(POSTGRESQL, "({0} / nullif({1}, 0))")
                        .on(CLICKHOUSE, "intDiv(toInt64({0}), nullif(toInt64({1}), 0))")
                        .is("Whole quotient, cut toward zero.")
                        .example("div(-7, 2)", "-3")
                        .example("div(7, 0)", null),
                named("%", "mod")
                        .takes(NUMBER, NUMBER)
                        .means(NumberFunctions::remainder)
                        .binds(Precedence.PRODUCT)
                        .spelled("{0} % nullif({1}, 0)")
                        .on(
                                CLICKHOUSE,
                                (call, dialect) -> call.type().is(Kind.INTEGER)
                                        ? "toInt64({0}) % nullif(toInt64({1}), 0)"
                                        : "if({1} = 0, null, {0} % if({1} = 0, 1, {1}))")
                        .is("Remainder, with the sign of the first number.")
                        .example("-7 % 2", "-1")
                        .example("7.5 % 2", "1.5")
                        .example("7.5 % 0", null),
                named("abs")
                        .takes(NUMBER)
                        .spelled((call, dialect) -> call.type().is(Kind.INTEGER)
                                ? dialect.checkedInteger("abs(" + dialect.wideInteger("{0}") + ")")
                                : "abs({0})")
                        .is("The number without its sign.")
                        .example("abs(-2.50)", "2.50"),
                named("round")
                        .takes(NUMBER, INTEGER)
                        .lastOptional()
                        .means(NumberFunctions::rounded)
                        .spelled((call, dialect) -> dialect.cast("round({0}, {1})", call.type()))
                        .is("Rounds half away from zero, to so many digits after the point.")
                        .example("round(2.5)", "3")
                        .example("round(-2.5e0)", "-3")
                        .example("round(1.005e0, 2)", "1.01")
                        .example("round(1250, -2)", "1300"),
                whole("floor").is("The nearest whole number below.").example("floor(-1.5)", "-2"),
                whole("ceil", "ceiling").is("The nearest whole number above.").example("ceil(1.2)", "2"),
                named("sqrt")
                        .takes(DOUBLE)
                        .spelled("sqrt(case when {0} >= 0 then {0} end)")
                        .is("Square root; NULL below zero.")
                        .example("sqrt(6.25)", "2.5")
                        .example("sqrt(-7)", null),
                named("trunc")
                        .takes(NUMBER)
                        .means(use -> use.call(
                                "if",
                                use.call("<", use.operand(0), Expr.Literal.of(0L)),
                                use.call("ceil", use.operand(0)),
                                use.call("floor", use.operand(0))))
                        .is("Without its fraction.")
                        .example("trunc(-1.9)", "-1"),
                named("sign")
                        .takes(NUMBER)
                        .gives(Type.INTEGER)
                        .spelled((call, dialect) -> dialect.cast("sign({0})", Type.INTEGER))
                        .is("-1, 0 or 1.")
                        .example("sign(-0.5)", "-1"),
                logarithm("ln")
                        .is("The natural logarithm; NULL from zero down.")
                        .example("round(ln(10), 12)", "2.302585092994")
                        .example("ln(0)", null),
                logarithm("log10", "log").is("The logarithm to base 10.").example("log(100)", "2"),
                named("exp").takes(DOUBLE).is("e to this power.").example("round(exp(1), 12)", "2.718281828459"),
                named("power", "pow")
                        .takes(DOUBLE, DOUBLE)
                        .spelled(
                                "power(case when {0} > 0 or ({0} = 0 and {1} >= 0) or ({0} < 0 and {1} = floor({1})) then {0} end, {1})")
                        .is("The first to the power of the second; NULL where that is no real number.")
                        .example("power(-2, 3)", "-8")
                        .example("power(-2, 0.5)", null));
    }

    private static SqlFunction logarithm(String... names) {
        return named(names).takes(DOUBLE).spelled(names[0] + "(case when {0} > 0 then {0} end)");
    }

    private static SqlFunction arithmetic(String symbol, Precedence precedence, BinaryOperator<Type> decimalType) {
        return infix(symbol, precedence)
                .takes(NUMBER, NUMBER)
                .means(use -> typed(use, decimalType))
                .spelled((call, dialect) -> spelled(call, symbol, dialect));
    }

    private static Expr typed(Use use, BinaryOperator<Type> decimalType) {
        if (use.types().contains(Type.DOUBLE) || use.types().stream().noneMatch(type -> type.is(Kind.DECIMAL))) {
            Use same = use.unified();
            return same.typed(same.type(0));
        }
        Use decimals =
                use.with(use.operands().stream().map(NumberFunctions::asDecimal).toList());
        return decimals.typed(decimalType.apply(decimals.type(0), decimals.type(1)));
    }

    /** A constant counts only the digits that it has, which leaves more for the result. */
    private static Expr asDecimal(Expr operand) {
        return operand instanceof Expr.Literal literal && literal.value() instanceof Long number
                ? Expr.Literal.of(BigDecimal.valueOf(number))
                : operand;
    }

    private static Type sumType(Type a, Type b) {
        return decimalFor(List.of(a, b), Math.max(wholeDigits(a), wholeDigits(b)) + 1, Math.max(a.scale(), b.scale()));
    }

    private static Type productType(Type a, Type b) {
        int whole = wholeDigits(a) + wholeDigits(b);
        return leavesNoRoom(a, b) ? Type.UNBOUNDED_DECIMAL : decimalFor(List.of(a, b), whole, a.scale() + b.scale());
    }

    /** Whether a product with all the digits after the point would have too few before it. */
    private static boolean leavesNoRoom(Type a, Type b) {
        int scale = a.bounded().scale() + b.bounded().scale();
        return scale > ROOMY_SCALE && wholeDigits(a) + wholeDigits(b) + scale > Type.MAX_PRECISION;
    }

    /** The left operand is widened, because a database computes in its operands' own, often narrower, type. */
    private static String spelled(Expr.Call call, String symbol, Dialect dialect) {
        String rest = " " + symbol + " {1}";
        Type left = call.operand(0).type();
        if (symbol.equals("*")
                && call.type().isUnbounded()
                && leavesNoRoom(left, call.operand(1).type())) {
            return dialect.decimalResult(dialect.fineProduct("{0}", left, "{1}"), call.type());
        }
        return switch (call.type().kind()) {
            case INTEGER -> dialect.checkedInteger(dialect.wideInteger("{0}") + rest);
            case DECIMAL -> dialect.decimalResult(dialect.wideDecimal("{0}", left, call.type()) + rest, call.type());
            default -> "{0}" + rest;
        };
    }

    private static Expr negated(Use use) {
        Object value = use.operand(0) instanceof Expr.Literal literal ? literal.value() : null;
        if (value instanceof Long number && number != Long.MIN_VALUE) {
            return Expr.Literal.of(-number);
        } else if (value instanceof BigDecimal number) {
            return new Expr.Literal(number.negate(), use.type(0));
        }
        return use.call("-", Expr.Literal.of(0L), use.operand(0));
    }

    private static Expr remainder(Use use) {
        Use same = use.unified();
        if (same.type(0).is(Kind.DOUBLE)) {
            throw SluiceException.invalid(
                    "the remainder of doubles is not the same on every database. Cast to a decimal first.");
        }
        return same.typed(same.type(0));
    }

    private static Expr rounded(Use use) {
        Expr value = use.operand(0);
        Type type = value.type();
        long asked = use.operands().size() > 1 ? (Long) use.constant(1, "number of digits") : 0;
        if (Math.abs((double) asked) > MOST_ROUNDED_DIGITS) {
            throw SluiceException.invalid("round takes from -18 to 18 digits, not " + asked + ".");
        }
        int digits = (int) asked;
        if (type.is(Kind.DOUBLE)) {
            // Rounding the digits that the double shows is what people expect, and the same everywhere.
            Type exact = Type.decimal(Type.MAX_PRECISION, digits < 0 ? MOST_ROUNDED_DIGITS : digits);
            Expr decimal = use.calls().coercions().cast(value, exact, true);
            Expr small = use.call(
                    "<", use.call("abs", value), Expr.Literal.of(digits < 0 ? LARGEST_ROUNDED : WHOLE_DOUBLES));
            Expr result = use.call("round", decimal, Expr.Literal.of(asked));
            return use.calls().choice(List.of(new Expr.When(small, result)), value);
        } else if (digits >= type.bounded().scale() && !type.isUnbounded()) {
            return value;
        }
        int scale = Math.max(digits, 0);
        int whole = type.isUnbounded() ? Type.MAX_PRECISION : wholeDigits(type) + 1;
        Type result = decimalFor(List.of(), Math.max(whole, 1 - digits), scale);
        Expr decimal = type.is(Kind.INTEGER) ? use.cast(value, result) : value;
        Expr call = use.with(List.of(decimal, Expr.Literal.of(asked))).typed(result);
        return type.is(Kind.INTEGER) ? use.cast(call, type) : call;
    }

    private static SqlFunction whole(String... names) {
        return named(names)
                .takes(NUMBER)
                .means(use -> switch (use.type(0).kind()) {
                    case INTEGER -> use.operand(0);
                    case DECIMAL -> use.typed(decimalFor(use.types(), wholeDigits(use.type(0)) + 1, 0));
                    default -> use.typed(Type.DOUBLE);
                })
                .spelled((call, dialect) -> dialect.cast(names[0] + "({0})", call.type()));
    }
}
