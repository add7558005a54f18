package dev.sluice.steps.type;

import dev.sluice.sql.Type;
import dev.sluice.sql.bind.Binder;
import dev.sluice.sql.bind.Groups;
import dev.sluice.sql.syntax.Parser;
import dev.sluice.sql.syntax.QuerySyntax;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Select.SortKey;
import dev.sluice.sql.tree.Window;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.ArrayList;
import java.util.List;

public final class DedupeStep implements StepType.Shaping {
    private static final Setting<List<Syntax.Item>> KEYS =
            Setting.selectList("keys", "What makes two rows the same; NULL equals NULL. By default, all columns.");
    private static final Setting<List<QuerySyntax.Sort>> ORDER = Setting.parsed(
            "order",
            Setting.Kind.EXPRESSION,
            "The first row in this order stays: `changed_at desc`. The other columns break ties.",
            Parser::order);

    @Override
    public String name() {
        return "dedupe";
    }

    @Override
    public String summary() {
        return "Yields one row for each key.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Setting.INPUT, KEYS, ORDER);
    }

    @Override
    public Relation.Ref shape(StepContext step) {
        Relation.Input input = step.input();
        List<Expr> keys = step.in(
                KEYS,
                () -> step.outputs(KEYS, step.binder(KEYS, input), input.outputs()).stream()
                        .map(key -> Groups.key(sortable(step, key.value())))
                        .toList());
        Binder binder = step.binder(ORDER, input);
        List<SortKey> order = new ArrayList<>();
        for (QuerySyntax.Sort sort : step.find(ORDER).orElse(List.of())) {
            order.add(new SortKey(
                    binder.attempt(sort.value(), () -> Groups.key(binder.value(sort.value()))),
                    sort.descending(),
                    sort.nullsFirst()));
        }
        if (input.outputs().stream().allMatch(output -> keys.contains(output.value()))) {
            return step.define(Groups.distinct(Select.all(input.ref())));
        }
        input.outputs().stream()
                .map(output -> sortable(step, output.value()))
                .filter(value -> !keys.contains(value) && !(value instanceof Expr.Literal))
                .forEach(value -> order.add(new SortKey(value, false, false)));
        Expr place = step.calls().call("row_number", List.of(), false, new Window(keys, order, null));
        return step.define(step.filteredAfter(
                Select.all(input.ref()), step.calls().call("=", List.of(place, Expr.Literal.of(1L)))));
    }

    private static Expr sortable(StepContext step, Expr value) {
        return (value.type().is(Type.Kind.JSON) || value.type().is(Type.Kind.OTHER))
                ? step.calls().coercions().cast(value, Type.TEXT)
                : value;
    }
}
