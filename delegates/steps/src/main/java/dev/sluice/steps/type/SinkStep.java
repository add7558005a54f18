package dev.sluice.steps.type;

import dev.sluice.connectors.WriteMode;
import dev.sluice.sql.Names;
import dev.sluice.sql.TableName;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Relation.Ref;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Select.Output;
import dev.sluice.steps.Location;
import dev.sluice.steps.Origin;
import dev.sluice.steps.Outcome;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import dev.sluice.steps.TableTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

public final class SinkStep implements StepType.Acting {
    private static final Setting<TableName> TABLE =
            Setting.table("table", "The table to write. It is created if it is missing.");
    private static final Setting<String> FILE =
            Setting.text("file", Setting.Kind.FILE, "The CSV file to write, relative to the project.");
    private static final Setting<WriteMode> MODE = Setting.choice(
                    "mode",
                    "Whether the rows `replace` those in the target, or `append` to them.",
                    List.of(WriteMode.values()))
            .mandatory();
    private static final Setting<List<Syntax.Item>> MAPPING = Setting.selectList(
            "mapping",
            "Columns that have another name in the target: `src as dst, ...`. The others match by name, ignoring case;"
                    + " with a mapping, those that your table lacks are left out.");
    private static final Setting<Boolean> ATOMIC = Setting.choice(
                    "atomic",
                    "`false` allows a plain insert into a ClickHouse table that cannot be written atomically.",
                    List.of(true, false))
            .orElse("true");

    @Override
    public String name() {
        return "sink";
    }

    @Override
    public String summary() {
        return "Writes rows to a table or a file, atomically and once. Yields the whole target after the write.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Setting.INPUT, TABLE, FILE, MODE, Setting.CONNECTION, MAPPING, ATOMIC);
    }

    @Override
    public List<List<Setting<?>>> alternatives() {
        return List.of(List.of(TABLE, FILE));
    }

    @Override
    public boolean writes() {
        return true;
    }

    @Override
    public Outcome act(StepContext step) {
        return step.has(FILE) ? toFile(step) : toTable(step);
    }

    private static Outcome toFile(StepContext step) {
        String path = step.get(FILE);
        WriteMode mode = step.get(MODE);
        step.in(FILE, () -> {
            step.workspace().checkTarget(path);
            return path;
        });
        Ref rows = step.define(Select.all(mapped(step, column -> true)));
        long written = step.computation()
                .with(
                        rows,
                        null,
                        site -> step.workspace().writeFile(path, mode, site.stream(), step.activation(), step.work()));
        return new Outcome(
                () -> new Origin.InWrittenFile(path, rows.columns()),
                written,
                new Outcome.Change(Location.file(path), mode == WriteMode.REPLACE, rows));
    }

    private static Outcome toTable(StepContext step) {
        TableTarget target = TableTarget.of(step, step.writableDatabase(), TABLE);
        Ref rows = target.fit(step, mapped(step, target::takes), TABLE);
        WriteMode mode = step.get(MODE);
        return new Outcome(
                () -> Origin.InTable.of(target.database(), step.table(target.database(), TABLE)),
                target.write(step, rows, mode, step.get(ATOMIC)),
                new Outcome.Change(target.location(), mode == WriteMode.REPLACE, rows));
    }

    /** The input under the target's names. */
    private static Ref mapped(StepContext step, Predicate<String> targetTakes) {
        Relation.Input input = step.input();
        if (!step.has(MAPPING)) {
            return input.ref();
        }
        List<Output> mapping = step.outputs(MAPPING, step.binder(MAPPING, input), input.outputs());
        List<Output> outputs = new ArrayList<>();
        for (Output column : input.outputs()) {
            List<Output> renamed = mapping.stream()
                    .filter(each -> each.value().equals(column.value()) && !outputs.contains(each))
                    .toList();
            if (!renamed.isEmpty()) {
                outputs.addAll(renamed);
            } else if (targetTakes.test(column.name())
                    && Names.find(mapping, Output::name, column.name()).isEmpty()) {
                outputs.add(column);
            } else {
                step.work()
                        .note("column " + Names.quoted(column.name()) + " is not in the mapping, and is not written.");
            }
        }
        mapping.stream().filter(each -> !outputs.contains(each)).toList().forEach(outputs::add);
        return step.define(Select.of(input, outputs));
    }
}
