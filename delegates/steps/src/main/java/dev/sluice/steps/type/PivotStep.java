package dev.sluice.steps.type;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import dev.sluice.sql.bind.Binder;
import dev.sluice.sql.bind.Groups;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Select.Output;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

public final class PivotStep implements StepType.Shaping {
    private static final Setting<Syntax> COLUMN =
            Setting.expression("column", "Whose values become columns.").mandatory();
    private static final Setting<List<Syntax.Item>> VALUES = Setting.selectList(
                    "values",
                    "Those values, each with an optional name: `'Q1', 'Q2' as spring, null as unknown`. Rows with another value count in none.")
            .mandatory();
    private static final Setting<List<Syntax.Item>> MEASURES = Setting.selectList(
                    "measures",
                    "Each is one aggregate, such as `sum(amount)`. With several, a column is named `VALUE_MEASURE`.")
            .mandatory();

    @Override
    public String name() {
        return "pivot";
    }

    @Override
    public String summary() {
        return "Yields one row for each group, with a column for each listed value.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Setting.INPUT, AggregateStep.GROUP_BY, COLUMN, VALUES, MEASURES);
    }

    @Override
    public Relation.Ref shape(StepContext step) {
        Relation.Input input = step.input();
        Calls calls = step.calls();
        List<Output> outputs = new ArrayList<>(AggregateStep.keys(step, input));
        Groups groups = new Groups(outputs.stream().map(Output::value).toList());
        Set<String> taken = Names.taken(outputs.stream().map(Output::name).toList());
        Expr column = step.binder(COLUMN, input).rowValue(step.get(COLUMN));
        List<Syntax.Computed> measures = computed(step, MEASURES);
        Binder constants = step.binder(VALUES);
        for (Syntax.Computed item : computed(step, VALUES)) {
            Expr value = constants.value(item.value());
            Expr matches = constants.attempt(
                    item.value(),
                    () -> value.equals(Expr.Literal.NULL)
                            ? calls.call("is null", List.of(column))
                            : calls.call("=", List.of(column, value)));
            String label = Objects.requireNonNullElseGet(item.alias(), () -> label(step, value));
            for (Syntax.Computed measure : measures) {
                Binder binder = step.binder(MEASURES, input);
                if (!(measure.value() instanceof Syntax.Apply call)) {
                    throw notAnAggregate(measure.value());
                }
                String name = measures.size() == 1
                        ? label
                        : label + "_" + Objects.requireNonNullElse(measure.alias(), call.function());
                outputs.add(new Output(
                        Names.claim(name, taken), binder.attempt(call, () -> only(matches, call, binder, calls))));
            }
        }
        return step.define(
                new Select(input, List.of(), null, groups.grouping(null, calls), outputs, false, Select.Ordering.NONE));
    }

    /** An aggregate skips NULL, so the rows of other values become NULL. */
    private static Expr only(Expr matches, Syntax.Apply measure, Binder binder, Calls calls) {
        List<Expr> operands =
                new ArrayList<>(measure.arguments().stream().map(binder::value).toList());
        Expr first = operands.isEmpty() ? Expr.Literal.of(1L) : operands.remove(0);
        operands.add(0, calls.call("if", List.of(matches, first, Expr.Literal.NULL)));
        Expr result = calls.call(measure.function(), operands, measure.distinct(), null);
        if (!result.aggregates() || operands.stream().anyMatch(Expr::aggregates)) {
            throw notAnAggregate(measure);
        }
        return result;
    }

    private static SluiceException notAnAggregate(Syntax measure) {
        return SluiceException.invalid(
                        "a measure here is one aggregate, such as sum(amount). Compute with it in a later step.")
                .in(MEASURES.name())
                .at(measure.at());
    }

    private static String label(StepContext step, Expr value) {
        if (!(value instanceof Expr.Literal literal) || "".equals(literal.value())) {
            throw SluiceException.invalid("this value needs a name. Give it one with as.")
                    .in(VALUES.name());
        }
        return literal.value() == null
                ? "null"
                : Values.text(literal.value(), step.parameters().zone());
    }

    private static List<Syntax.Computed> computed(StepContext step, Setting<List<Syntax.Item>> setting) {
        List<Syntax.Item> items = step.get(setting);
        if (!items.stream().allMatch(Syntax.Computed.class::isInstance)) {
            throw SluiceException.invalid("* means nothing here. List each one.")
                    .in(setting.name());
        }
        return items.stream().map(Syntax.Computed.class::cast).toList();
    }
}
