package dev.sluice.sql.function;

import static java.util.stream.Collectors.joining;

import dev.sluice.sql.Names;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.tree.Expr;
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
        return call(name, operands, false);
    }

    public Expr call(String name, List<Expr> operands, boolean distinct) {
        List<SqlFunction> overloads = Functions.named(name);
        for (SqlFunction function : overloads) {
            if (function.accepts(operands)) {
                if (distinct && !function.isAggregate()) {
                    throw SluiceException.invalid("distinct belongs in an aggregate, and " + name + " is not one.");
                }
                if (function.isAggregate() && operands.stream().anyMatch(Expr::aggregates)) {
                    throw SluiceException.invalid("an aggregate cannot hold another. Aggregate in two steps.");
                }
                return function.apply(operands, distinct, this);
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
