package dev.sluice.steps.type;

import dev.sluice.connectors.database.Database;
import dev.sluice.steps.Location;
import dev.sluice.steps.Outcome;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

public final class ExecuteStep implements StepType.Acting {
    private static final Pattern MAY_REMOVE =
            Pattern.compile("(?i)\\b(delete|truncate|drop|update|merge|replace|alter|exchange|call|do)\\b");
    private static final Setting<String> SQL = Setting.raw(
                    "sql", Setting.Kind.NATIVE_SQL, "Statements in the database's own SQL, separated by `;`.")
            .mandatory();

    @Override
    public String name() {
        return "execute";
    }

    @Override
    public String summary() {
        return "Runs statements, in one transaction where the database has them. Yields nothing.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(SQL, Setting.CONNECTION);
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
        List<String> statements = step.statements(database, SQL);
        boolean removes = statements.stream()
                .anyMatch(statement -> MAY_REMOVE.matcher(statement).find());
        if (removes) {
            step.work().removing(database.name(), null);
        }
        OptionalLong changed = step.in(SQL, () -> database.execute(step.activation(), statements, step.work()));
        return new Outcome(
                null,
                changed.isPresent() ? changed.getAsLong() : null,
                new Outcome.Change(Location.anywhereIn(database), removes, null));
    }
}
