package dev.sluice.steps.type;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.bind.Groups;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Select.Output;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.List;
import java.util.stream.Stream;

public final class AggregateStep implements StepType.Shaping {
    static final Setting<List<Syntax.Item>> GROUP_BY =
            Setting.selectList("groupBy", "The keys, as a select list. With none, all rows are one group.");
    private static final Setting<List<Syntax.Item>> MEASURES = Setting.selectList(
                    "measures", "A select list of aggregates: `count(*) as orders, sum(amount) as total`.")
            .mandatory();

    @Override
    public String name() {
        return "aggregate";
    }

    @Override
    public String summary() {
        return "Yields one row for each group: its keys, then its measures.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Setting.INPUT, GROUP_BY, MEASURES);
    }

    @Override
    public Relation.Ref shape(StepContext step) {
        Relation.Input input = step.input();
        List<Output> keys = keys(step, input);
        Groups groups = new Groups(keys.stream().map(Output::value).toList());
        List<Output> measures = step.in(MEASURES, () -> measures(step, input, groups, keys));
        List<Output> outputs = Stream.concat(keys.stream(), measures.stream()).toList();
        return step.define(new Select(
                input, List.of(), null, groups.grouping(null, step.calls()), outputs, false, Select.Ordering.NONE));
    }

    static List<Output> keys(StepContext step, Relation.Input input) {
        return step.find(GROUP_BY)
                .map(items -> step.in(
                        GROUP_BY,
                        () -> step.binder(GROUP_BY, input).outputs(items, input.outputs(), Groups::key, false)))
                .orElse(List.of());
    }

    private static List<Output> measures(StepContext step, Relation.Input input, Groups groups, List<Output> keys) {
        List<Output> measures =
                step.binder(MEASURES, input).outputs(step.get(MEASURES), input.outputs(), groups::perGroup, false);
        for (Output measure : measures) {
            groups.perGroup(measure.value());
            if (Names.find(keys, Output::name, measure.name()).isPresent()) {
                throw SluiceException.invalid(
                        Names.quoted(measure.name()) + " is the name of a key too. Rename the measure with as.");
            }
        }
        if (keys.isEmpty()
                && measures.stream()
                        .noneMatch(measure ->
                                measure.value().aggregates() || measure.value().equals(Expr.Literal.NULL))) {
            throw SluiceException.invalid("there is no aggregate here. Add one, such as count(*).");
        }
        return measures;
    }
}
