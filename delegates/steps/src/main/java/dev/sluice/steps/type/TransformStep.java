package dev.sluice.steps.type;

import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.List;

public final class TransformStep implements StepType.Shaping {
    private static final Setting<Syntax> FILTER =
            Setting.expression("filter", "A condition on the input's columns. Rows where it is true stay.");
    private static final Setting<List<Syntax.Item>> COLUMNS =
            Setting.selectList("columns", "A select list; `*` and `* except (a, b)` work. By default, every column.");

    @Override
    public String name() {
        return "transform";
    }

    @Override
    public String summary() {
        return "Filters rows, then renames, retypes and computes columns.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Setting.INPUT, FILTER, COLUMNS);
    }

    @Override
    public Relation.Ref shape(StepContext step) {
        Relation.Input input = step.input();
        Expr filter =
                step.find(FILTER).map(step.binder(FILTER, input)::condition).orElse(null);
        return step.define(Select.of(input, step.outputs(COLUMNS, step.binder(COLUMNS, input), input.outputs()))
                .where(filter));
    }
}
