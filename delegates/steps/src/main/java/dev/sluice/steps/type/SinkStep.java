package dev.sluice.steps.type;

import dev.sluice.connectors.Rows;
import dev.sluice.connectors.WriteMode;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.database.StoredColumn;
import dev.sluice.connectors.database.Table;
import dev.sluice.connectors.database.Write;
import dev.sluice.planner.Fitting;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
        Ref rows = unfitted(step);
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
        Database database = step.writableDatabase();
        TableName typed = step.get(TABLE);
        Table existing =
                step.in(Setting.CONNECTION, () -> database.table(typed)).orElse(null);
        TableName name =
                existing != null ? existing.name() : step.in(Setting.CONNECTION, () -> database.resolve(typed));
        if (existing != null && existing.view()) {
            throw SluiceException.invalid(name + " is a view. Write to a table.")
                    .in(TABLE.name());
        }
        Ref rows = existing == null ? unfitted(step) : fitted(step, database, existing);
        WriteMode mode = step.get(MODE);
        long written = step.computation().with(rows, database, site -> {
            Rows sent = site.toward(database);
            Write write = new Write(
                    step.activation(),
                    name,
                    mode,
                    existing == null ? sent : Fitting.labelled(sent, existing),
                    step.get(ATOMIC));
            return database.write(write, step.work());
        });
        return new Outcome(
                () -> Origin.InTable.of(database, step.table(database, TABLE)),
                written,
                new Outcome.Change(Location.of(database, name), mode == WriteMode.REPLACE, rows));
    }

    private static Ref unfitted(StepContext step) {
        return step.define(Select.all(mapped(step, column -> true)));
    }

    private static Ref fitted(StepContext step, Database database, Table table) {
        Ref rows = mapped(
                step,
                column -> table.madeBySluice()
                        || Names.find(table.columns(), StoredColumn::name, column)
                                .isPresent());
        boolean local = step.computation().home(rows, database).equals(Optional.of(database));
        return step.define(Fitting.of(rows, table, local, step.parameters().zone(), step.problemsIn(TABLE)));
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
