package dev.sluice.steps.type;

import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.database.Table;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.steps.Location;
import dev.sluice.steps.Outcome;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.List;

public final class TruncateStep implements StepType.Acting {
    private static final Setting<TableName> TABLE =
            Setting.table("table", "The table to empty.").mandatory();

    @Override
    public String name() {
        return "truncate";
    }

    @Override
    public String summary() {
        return "Removes every row of a table. Yields nothing.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(TABLE, Setting.CONNECTION);
    }

    @Override
    public boolean yields() {
        return false;
    }

    @Override
    public boolean writes() {
        return true;
    }

    @Override
    public Outcome act(StepContext step) {
        Database database = step.writableDatabase();
        Table table = step.table(database, TABLE);
        if (table.view()) {
            throw SluiceException.invalid(table.name() + " is a view, and has no rows of its own. Name a table.")
                    .in(TABLE.name());
        }
        step.work().removing(database.name(), table.name().toString());
        database.truncate(step.activation(), table.name(), step.work());
        return new Outcome(null, null, new Outcome.Change(Location.of(database, table.name()), true, null));
    }
}
