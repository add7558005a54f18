package dev.sluice.steps.type;

import dev.sluice.connectors.RowCollector;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.file.DataFiles;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.tree.Relation;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.List;

public final class ValuesStep implements StepType.Shaping {
    /** More rows than this go in bulk, like a file's. */
    private static final int MOST_IN_A_STATEMENT = 1000;

    private static final Setting<String> ROWS =
            Setting.raw("rows", Setting.Kind.CSV, "CSV text with a header.").mandatory();
    private static final Setting<List<DeclaredType>> TYPES =
            Setting.types("Types for the columns, as for a file. The others are found.");

    @Override
    public String name() {
        return "values";
    }

    @Override
    public String summary() {
        return "Yields rows that are typed into the flow.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(ROWS, TYPES);
    }

    @Override
    public boolean isConstant() {
        return true;
    }

    @Override
    public Relation.Ref shape(StepContext step) {
        List<DeclaredType> types = step.find(TYPES).orElse(List.of());
        Parameters parameters = step.parameters();
        return step.in(ROWS, () -> {
            FileRows rows = DataFiles.inline(step.get(ROWS), types, parameters.zone(), parameters::substitute);
            RowCollector first = new RowCollector(rows.columns(), MOST_IN_A_STATEMENT);
            return rows.writeTo(first, Work.UNWATCHED) > MOST_IN_A_STATEMENT
                    ? step.define(rows)
                    : step.define(new Relation.Constants(rows.columns(), first.rows()));
        });
    }
}
