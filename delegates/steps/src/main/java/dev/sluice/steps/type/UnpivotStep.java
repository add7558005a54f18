package dev.sluice.steps.type;

import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Relation.Input;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Select.Output;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class UnpivotStep implements StepType.Shaping {
    private static final Setting<List<Syntax.Item>> COLUMNS = Setting.selectList(
                    "columns",
                    "The columns that become rows, as a select list: `q1, q2` or `* except (id)`. The others are repeated.")
            .mandatory();
    private static final Setting<String> NAME = Setting.text(
                    "nameColumn", Setting.Kind.TEXT, "The column for their names.")
            .orElse("name");
    private static final Setting<String> VALUE = Setting.text(
                    "valueColumn", Setting.Kind.TEXT, "The column for their values.")
            .orElse("value");
    private static final Setting<Boolean> KEEP_NULLS = Setting.choice(
                    "keepNulls", "`false` makes no row for a NULL.", List.of(true, false))
            .orElse("true");

    @Override
    public String name() {
        return "unpivot";
    }

    @Override
    public String summary() {
        return "Yields a row for each of the chosen columns of each row.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Setting.INPUT, COLUMNS, NAME, VALUE, KEEP_NULLS);
    }

    @Override
    public Relation.Ref shape(StepContext step) {
        Calls calls = step.calls();
        Input wide = step.input(Setting.INPUT, "wide");
        List<Output> folded = step.outputs(COLUMNS, step.binder(COLUMNS, wide), wide.outputs());
        Column label = new Column("name", Type.TEXT);
        Input names = new Input(
                "names",
                step.define(new Relation.Constants(
                        List.of(label),
                        folded.stream()
                                .<List<@Nullable Object>>map(column -> List.of(column.name()))
                                .toList())));
        List<Expr.When> arms = folded.stream()
                .map(column -> new Expr.When(
                        calls.call("=", List.of(names.column(label), Expr.Literal.of(column.name()))), column.value()))
                .toList();
        Expr value = step.in(COLUMNS, () -> calls.choice(arms, null));

        List<Output> outputs = new ArrayList<>(wide.outputs().stream()
                .filter(column -> !isFolded(column, folded))
                .toList());
        add(outputs, step, NAME, names.column(label));
        add(outputs, step, VALUE, value);
        Select rows = new Select(
                wide,
                List.of(new Select.Join(Select.JoinType.CROSS, names, null)),
                null,
                null,
                outputs,
                false,
                Select.Ordering.NONE);
        return step.define(
                step.get(KEEP_NULLS)
                        ? rows
                        : rows.where(calls.call("not", List.of(calls.call("is null", List.of(value))))));
    }

    private static boolean isFolded(Output column, List<Output> folded) {
        return folded.stream()
                .anyMatch(each -> each.name().equals(column.name())
                        || (column.value() instanceof Expr.ColumnRef
                                && each.value().contains(column.value()::equals)));
    }

    private static void add(List<Output> outputs, StepContext step, Setting<String> setting, Expr value) {
        String name = step.get(setting);
        if (Names.find(outputs, Output::name, name).isPresent()) {
            throw SluiceException.invalid("there is a column " + Names.quoted(name) + " already. Choose another name.")
                    .in(setting.name());
        }
        outputs.add(new Output(name, value));
    }
}
