package dev.sluice.steps.type;

import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.bind.Binder;
import dev.sluice.sql.bind.Joins;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Relation.Input;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Select.JoinType;
import dev.sluice.sql.tree.Select.Output;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

public final class JoinStep implements StepType.Shaping {
    private static final Setting<String> LEFT =
            Setting.step("left", "The step whose columns are `l.name`.").mandatory();
    private static final Setting<String> RIGHT =
            Setting.step("right", "The step whose columns are `r.name`.").mandatory();
    private static final Setting<Syntax> ON = Setting.expression(
            "on", "The condition, such as `l.customer_id = r.id`. Every type but `cross` needs one.");
    private static final Setting<JoinType> TYPE = Setting.choice(
                    "type",
                    "`semi` keeps the left rows that have a match, and `anti` those that have none.",
                    List.of(JoinType.values()))
            .orElse("inner");
    private static final Setting<List<Syntax.Item>> COLUMNS = Setting.selectList(
            "columns",
            "A select list. By default, the left columns and then the right, where a repeated name gets `_right`.");
    private static final Setting<Syntax> FILTER = Setting.expression("filter", "A condition on the result.");

    @Override
    public String name() {
        return "join";
    }

    @Override
    public String summary() {
        return "Pairs the rows of two steps.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(LEFT, RIGHT, ON, TYPE, COLUMNS, FILTER);
    }

    @Override
    public Relation.Ref shape(StepContext step) {
        JoinType type = step.get(TYPE);
        Syntax on = type == JoinType.CROSS ? null : step.get(ON);
        step.refuse(
                on == null ? List.of(ON) : List.of(),
                "a cross join pairs every row with every row, and has no condition.");
        Input left = step.input(LEFT, "l");
        Input right = step.input(RIGHT, "r");
        Binder both = step.binder(ON, left, right);
        Expr condition = on == null ? null : both.attempt(on, () -> Joins.condition(type, right, both.condition(on)));

        Input[] visible = type.filtersOnly() ? new Input[] {left} : new Input[] {left, right};
        List<Output> all = type.filtersOnly() ? left.outputs() : sideBySide(left, right);
        List<Output> outputs =
                step.outputs(COLUMNS, step.binder(COLUMNS, visible).preferring(all), all);
        Binder result = step.binder(FILTER, visible)
                .preferring(Stream.concat(outputs.stream(), all.stream()).toList());
        Expr filter = step.find(FILTER).map(result::condition).orElse(null);

        Select joined = new Select(
                left,
                List.of(new Select.Join(type, right, condition)),
                null,
                null,
                outputs,
                false,
                Select.Ordering.NONE);
        // In a where clause, the database could try the filter on rows that the join drops.
        return step.define(
                filter != null && filter.canFail() ? step.filteredAfter(joined, filter) : joined.where(filter));
    }

    private static List<Output> sideBySide(Input left, Input right) {
        Set<String> onLeft = Names.taken(Column.names(left.ref().columns()));
        Set<String> taken = Names.taken(Column.names(right.ref().columns()));
        taken.addAll(onLeft);
        List<Output> all = new ArrayList<>(left.outputs());
        for (Output output : right.outputs()) {
            boolean repeated = onLeft.contains(Names.fold(output.name()));
            all.add(repeated ? new Output(Names.claim(output.name() + "_right", taken), output.value()) : output);
        }
        return all;
    }
}
