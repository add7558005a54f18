package dev.sluice.steps;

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
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import org.jspecify.annotations.Nullable;

/** A table that a step writes, which need not exist yet. */
public record TableTarget(
        Database database, TableName name, @Nullable Table existing) {
    public static TableTarget of(StepContext step, Database database, Setting<TableName> setting) {
        TableName typed = step.get(setting);
        Table existing =
                step.in(Setting.CONNECTION, () -> database.table(typed)).orElse(null);
        TableName name =
                existing != null ? existing.name() : step.in(Setting.CONNECTION, () -> database.resolve(typed));
        if (existing != null && existing.view()) {
            throw SluiceException.invalid(name + " is a view. Write to a table.")
                    .in(setting.name());
        }
        return new TableTarget(database, name, existing);
    }

    /** Whether it has this column, or would get it. */
    public boolean takes(String column) {
        return existing == null
                || existing.madeBySluice()
                || Names.find(existing.columns(), StoredColumn::name, column).isPresent();
    }

    /** The rows under the table's names and in its types. */
    public Relation.Ref fit(StepContext step, Relation.Ref rows, Setting<TableName> setting) {
        if (existing == null) {
            return step.define(Select.all(rows));
        }
        Fitting.Route route = step.computation()
                .home(rows, database)
                .map(home -> home.equals(database) ? Fitting.Route.LOCAL : Fitting.Route.OTHER_DATABASE)
                .orElse(Fitting.Route.FILE);
        return step.define(
                new Fitting(existing, route, step.parameters().zone(), step.problemsIn(setting), step.work()::note)
                        .of(rows));
    }

    /** @return the rows written */
    public long write(StepContext step, Relation.Ref fitted, WriteMode mode, boolean atomic) {
        return step.computation().with(fitted, database, site -> {
            if (mode == WriteMode.REPLACE) {
                step.work().removing(database.name(), name.toString());
            }
            Rows sent = site.toward(database);
            return database.write(
                    new Write(
                            step.activation(),
                            name,
                            mode,
                            existing == null ? sent : Fitting.labelled(sent, existing),
                            atomic),
                    step.work());
        });
    }

    public Location location() {
        return Location.of(database, name);
    }
}
