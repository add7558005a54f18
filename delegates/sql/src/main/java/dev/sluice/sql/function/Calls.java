package dev.sluice.sql.function;

import static java.util.stream.Collectors.joining;

import dev.sluice.sql.Names;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Window;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds typed calls from the function table. */
public final class Calls {
    private final Coercions coercions;
    private final Instant now;

    public Calls(Parameters parameters) {
        this.coercions = new Coercions(parameters.zone());
        this.now = parameters.now();
    }

    public Coercions coercions() {
        return coercions;
    }

    Instant now() {
        return now;
    }

    public Expr call(String name, List<Expr> operands) {
        return call(name, operands, false, null);
    }

    /** A function that users cannot name. */
    public Expr internal(String name, Expr... operands) {
        return Functions.internal(name).apply(List.of(operands), false, null, this);
    }

    private static void checkUse(SqlFunction function, List<Expr> operands, boolean distinct, @Nullable Window over) {
        String name = function.name();
        if (distinct && (!function.isAggregate() || over != null)) {
            throw SluiceException.invalid(
                    "distinct belongs in an aggregate with no window, and this " + name + " is not one.");
        } else if (over == null ? function.takesWindow() && !function.isAggregate() : !function.takesWindow()) {
            throw SluiceException.invalid(name
                    + (over == null
                            ? " needs a window. Add over (order by ...)."
                            : " takes no window. Aggregate, and join the result back."));
        } else if (over == null && function.isAggregate() && operands.stream().anyMatch(Expr::aggregates)) {
            throw SluiceException.invalid("an aggregate cannot hold another. Aggregate in two steps.");
        } else if ((over != null || function.isAggregate())
                && Stream.concat(
                                operands.stream(),
                                Stream.ofNullable(over).flatMap(window -> window.expressions().stream()))
                        .anyMatch(Expr::hasWindow)) {
            throw SluiceException.invalid(name + " cannot hold a window function. Compute that in an earlier step.");
        }
    }

    public Expr call(String name, List<Expr> operands, boolean distinct, @Nullable Window over) {
        List<SqlFunction> overloads = Functions.named(name);
        for (SqlFunction function : overloads) {
            if (function.accepts(operands)) {
                checkUse(function, operands, distinct, over);
                return function.apply(
                        operands,
                        distinct,
                        function.isAggregate() || name.endsWith("_value") ? over : withoutFrame(over),
                        this);
            }
        }
        String given =
                operands.stream().map(operand -> operand.type().toString()).collect(joining(", "));
        String wanted = overloads.stream().map(SqlFunction::operandList).collect(joining(" or "));
        throw SluiceException.invalid(Names.quoted(name) + " takes " + wanted + ", not (" + given + ")."
                + (overloads.get(0).accepts(Collections.nCopies(operands.size(), Expr.Literal.NULL))
                        ? " Convert with cast(... as type)."
                        : ""));
    }

    /** Numbering and neighbours ignore a frame in standard SQL, and not on ClickHouse. */
    private static @Nullable Window withoutFrame(@Nullable Window over) {
        return over == null ? null : new Window(over.partition(), over.order(), null);
    }

    /** A case whose results are brought to one type. */
    public Expr choice(List<Expr.When> arms, @Nullable Expr otherwise) {
        List<Expr> results =
                coercions.unify(Stream.concat(arms.stream().map(Expr.When::result), Stream.ofNullable(otherwise))
                        .toList());
        List<Expr.When> typed = new ArrayList<>();
        for (int i = 0; i < arms.size(); i++) {
            typed.add(new Expr.When(condition(arms.get(i).condition()), results.get(i)));
        }
        Type type = results.get(0).type();
        return type.is(Type.Kind.NULL)
                ? Expr.Literal.NULL
                : new Expr.Case(typed, otherwise == null ? null : results.get(arms.size()), type);
    }

    public Expr condition(Expr value) {
        if (!Operand.BOOLEAN.accepts(value)) {
            throw SluiceException.invalid(
                    "a condition is true or false, but this is " + value.type() + ". Compare it with something.");
        }
        return Operand.BOOLEAN.coerce(value, coercions);
    }

    /** The conditions that must all hold for this one to hold. */
    public static List<Expr> conjuncts(Expr condition) {
        return condition instanceof Expr.Call call && call.function().name().equals("and")
                ? call.operands().stream()
                        .flatMap(operand -> conjuncts(operand).stream())
                        .toList()
                : List.of(condition);
    }
}
