package dev.sluice.sql.bind;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Expr.Subquery.Kind;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Binds the queries inside expressions. One that stands alone becomes a relation of the plan. One that reads the row
 * around it stays in place, and is limited to the forms that every database evaluates rightly.
 */
final class Subqueries {
    /** Operators and functions that give NULL, or at least never true, where an operand is NULL. */
    private static final Set<String> STRICT = Set.of(
            "=",
            "<>",
            "<",
            "<=",
            ">",
            ">=",
            "+",
            "-",
            "*",
            "/",
            "%",
            "div",
            "abs",
            "round",
            "floor",
            "ceil",
            "like",
            "||",
            "lower",
            "upper",
            "trim",
            "left",
            "right",
            "substring",
            "year",
            "month",
            "day",
            "date_trunc",
            "dateadd",
            "datediff");

    private final QueryBinder queries;
    private final Catalog catalog;
    private final Calls calls;

    Subqueries(QueryBinder queries, Catalog catalog, Calls calls) {
        this.queries = queries;
        this.catalog = catalog;
        this.calls = calls;
    }

    /** @param left the value that {@code in} looks for */
    Expr bind(Syntax.Nested nested, @Nullable Expr left, Binder outer) {
        Relation relation = queries.bindWithin(nested.query(), outer);
        if (nested.kind() != Kind.EXISTS && relation.columns().size() != 1) {
            throw SluiceException.invalid("this subquery has to give one column, and gives "
                    + relation.columns().size() + ".");
        }
        if (relation instanceof Select select && !select.outerColumns().isEmpty()) {
            return correlated(nested.kind(), select);
        }
        Select rows = Select.all(catalog.define("subquery", relation));
        Select.Output output = rows.outputs().get(0);
        if (left == null) {
            return typed(nested.kind(), rows.with(List.of(output)));
        }
        List<Expr> sides = calls.coercions().unify(calls.coercions().comparable(List.of(left, output.value())));
        Select list = rows.with(List.of(new Select.Output(output.name(), sides.get(1))));
        return new Expr.Subquery(
                Kind.IN,
                sides.get(0),
                outer.ignoresNullsInLists() ? list.where(isKnown(sides.get(1))) : list,
                Type.BOOLEAN);
    }

    private Expr isKnown(Expr value) {
        return calls.call("not", List.of(calls.call("is null", List.of(value))));
    }

    private static Expr typed(Kind kind, Select select) {
        Type type = kind == Kind.EXISTS ? Type.BOOLEAN : select.columns().get(0).type();
        return type.is(Type.Kind.NULL) ? Expr.Literal.NULL : new Expr.Subquery(kind, null, select, type);
    }

    /**
     * ClickHouse finds no rows for an outer row with a NULL, gives NULL for an aggregate over no rows, and takes any one
     * of several rows. Each form that is let through is right in spite of that.
     */
    private Expr correlated(Kind kind, Select select) {
        List<Expr> conjuncts = Calls.conjuncts(Objects.requireNonNullElse(select.where(), Expr.Literal.NULL));
        boolean onlyInWhere = select.where(null).outerColumns().isEmpty();
        if (kind == Kind.IN
                || !onlyInWhere
                || !conjuncts.stream().filter(Subqueries::readsOuter).allMatch(Subqueries::isStrict)) {
            throw SluiceException.invalid(
                    "a subquery can read the outer row only in plain comparisons of its where, and not after in."
                            + " Write it with exists, or as a join.");
        }
        Select.Grouping grouping = select.grouping();
        if (select.ordering().cuts()
                || (grouping != null && (kind == Kind.EXISTS || !grouping.equals(Select.Grouping.WHOLE)))) {
            throw SluiceException.invalid(
                    "a subquery that reads the outer row cannot have a limit, a group by or a having. Write it as a join.");
        }
        Select plain = select.with(Select.Ordering.NONE);
        if (kind == Kind.EXISTS) {
            return typed(kind, plain.with(List.of(new Select.Output("found", Expr.Literal.of(1L)))));
        }
        Expr value = select.outputs().get(0).value();
        if (grouping == null) {
            Expr count = calls.call("count", List.of(value), true, null);
            Expr rows = aggregate(plain, select.distinct() ? count : calls.call("count", List.of()));
            return calls.internal("only", aggregate(plain, calls.call("min", List.of(value))), rows);
        } else if (isCount(value)) {
            return aggregate(plain, value);
        } else if (!isStrict(value) || !value.contains(part -> part.isAggregate() && !isCount(part))) {
            throw SluiceException.invalid(
                    "in a subquery that reads the outer row, select the aggregate alone, and compute with it outside.");
        }
        return aggregate(plain, value);
    }

    private Expr aggregate(Select rows, Expr value) {
        Select whole = new Select(
                rows.from(),
                rows.joins(),
                rows.where(),
                Select.Grouping.WHOLE,
                List.of(new Select.Output("value", value)),
                false,
                Select.Ordering.NONE);
        Expr result = typed(Kind.SCALAR, whole);
        return isCount(value) ? calls.call("coalesce", List.of(result, Expr.Literal.of(0L))) : result;
    }

    private static boolean isCount(Expr value) {
        return value instanceof Expr.Call call && call.function().name().equals("count");
    }

    private static boolean readsOuter(Expr value) {
        return value.contains(Expr.OuterRef.class::isInstance);
    }

    private static boolean isStrict(Expr value) {
        if (value.isAggregate() || (!readsOuter(value) && !value.aggregates())) {
            return true;
        }
        boolean strict = value instanceof Expr.Call call
                ? STRICT.contains(call.function().name())
                : !(value instanceof Expr.Case || value instanceof Expr.Subquery);
        return strict && value.parts().stream().allMatch(Subqueries::isStrict);
    }
}
