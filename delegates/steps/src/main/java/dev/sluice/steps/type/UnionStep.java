package dev.sluice.steps.type;

import static java.util.Objects.requireNonNull;

import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.bind.Groups;
import dev.sluice.sql.function.Coercions;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Relation.Ref;
import dev.sluice.sql.tree.Select;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class UnionStep implements StepType.Shaping {
    private static final Setting<String> INPUTS = Setting.text(
            "inputs",
            Setting.Kind.STEPS,
            "Steps, with commas between. By default, the nearest along each arrow. Those that did not run are left out.");
    private static final Setting<Boolean> DISTINCT = Setting.choice(
                    "distinct", "`true` keeps one of equal rows.", List.of(true, false))
            .orElse("false");
    private static final Setting<Syntax> FILTER = Setting.expression("filter", "A condition on the result.");

    @Override
    public String name() {
        return "union";
    }

    @Override
    public String summary() {
        return "Yields the rows of several steps. Columns match by name, and a missing one is NULL.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(INPUTS, DISTINCT, FILTER);
    }

    @Override
    public Ref shape(StepContext step) {
        List<Ref> inputs = step.inputs(INPUTS);
        List<Column> columns = united(inputs);
        Coercions coercions = step.calls().coercions();
        List<Ref> parts = inputs.stream()
                .map(input -> input.columns().equals(columns)
                        ? input
                        : step.define(Select.all(input).aligned(columns, coercions::cast)))
                .toList();
        Select all = Select.all(
                parts.size() == 1
                        ? parts.get(0)
                        : step.define(new Relation.SetOperation(Relation.SetOperation.Operator.UNION, true, parts)));
        Select filtered = all.where(step.find(FILTER)
                .map(step.binder(FILTER, requireNonNull(all.from()))::condition)
                .orElse(null));
        return step.define(step.get(DISTINCT) ? step.in(DISTINCT, () -> Groups.distinct(filtered)) : filtered);
    }

    private static List<Column> united(List<Ref> inputs) {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (Column column :
                inputs.stream().flatMap(input -> input.columns().stream()).toList()) {
            try {
                columns.merge(
                        Names.fold(column.name()),
                        column,
                        (first, next) -> new Column(first.name(), Coercions.common(first.type(), next.type())));
            } catch (SluiceException e) {
                throw SluiceException.invalid(
                        "the inputs differ in column " + Names.quoted(column.name()) + ": " + e.getMessage());
            }
        }
        return List.copyOf(columns.values());
    }
}
