package dev.sluice.sql.bind;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Select.Output;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inputs of one select as they are joined, and the columns that {@code using} merges. */
final class FromClause {
    private final Calls calls;
    private final List<Relation.Input> inputs = new ArrayList<>();
    private final List<Select.Join> joins = new ArrayList<>();
    private final List<Output> merged = new ArrayList<>();
    private final List<Output> star = new ArrayList<>();

    FromClause(Calls calls) {
        this.calls = calls;
    }

    void add(Relation.Input input) {
        if (Names.find(inputs, Relation.Input::alias, input.alias()).isPresent()) {
            throw SluiceException.invalid(
                    "two tables are called " + Names.quoted(input.alias()) + ". Give one an alias.");
        }
        inputs.add(input);
        star.addAll(input.outputs());
    }

    /** Joins the input that was added last. */
    void join(Select.JoinType type, @Nullable Expr on) {
        Relation.Input right = inputs.get(inputs.size() - 1);
        joins.add(new Select.Join(type, right, on == null ? null : Joins.condition(type, right, on)));
    }

    /** The same, on equal columns, each of which is then one column, in front. */
    void joinUsing(Select.JoinType type, List<String> names) {
        List<Output> onRight = star.subList(
                star.size() - inputs.get(inputs.size() - 1).outputs().size(), star.size());
        List<Output> rights =
                names.stream().map(name -> column(onRight, name, "right")).toList();
        List<Output> lefts = names.stream()
                .map(name -> column(star.subList(0, star.size() - onRight.size()), name, "left"))
                .toList();
        List<Expr> equalities = new ArrayList<>();
        for (int i = names.size() - 1; i >= 0; i--) {
            List<Expr> sides = List.of(lefts.get(i).value(), rights.get(i).value());
            equalities.add(0, calls.call("=", sides));
            Expr value = type == Select.JoinType.FULL
                    ? calls.call("coalesce", sides)
                    : sides.get(type == Select.JoinType.RIGHT ? 1 : 0);
            star.removeAll(List.of(lefts.get(i), rights.get(i)));
            star.add(0, new Output(lefts.get(i).name(), value));
            merged.add(0, star.get(0));
        }
        join(type, calls.call("and", equalities));
    }

    private static Output column(List<Output> side, String name, String which) {
        List<Output> found =
                side.stream().filter(output -> Names.same(output.name(), name)).toList();
        if (found.size() != 1) {
            throw SluiceException.invalid("using needs one column " + Names.quoted(name) + " on the " + which
                    + ", and there are " + found.size() + ". Join with on.");
        }
        return found.get(0);
    }

    List<Relation.Input> inputs() {
        return List.copyOf(inputs);
    }

    Relation.@Nullable Input first() {
        return inputs.isEmpty() ? null : inputs.get(0);
    }

    List<Select.Join> joins() {
        return joins;
    }

    List<Output> merged() {
        return List.copyOf(merged);
    }

    List<Output> star() {
        return star;
    }
}
