package dev.sluice.steps.type;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.syntax.Parser;
import dev.sluice.sql.syntax.QuerySyntax;
import dev.sluice.sql.tree.Relation;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.List;

public final class SelectStep implements StepType.Shaping {
    private static final Setting<List<QuerySyntax>> SQL = Setting.parsed(
                    "sql",
                    Setting.Kind.QUERY,
                    "A portable query. Its tables are earlier steps, by id or name, and `seeds.NAME`.",
                    Parser::queries)
            .mandatory();

    @Override
    public String name() {
        return "select";
    }

    @Override
    public String summary() {
        return "Yields the result of a query over earlier steps.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(SQL);
    }

    @Override
    public Relation.Ref shape(StepContext step) {
        List<QuerySyntax> queries = step.get(SQL);
        return step.in(SQL, () -> {
            if (queries.size() > 1) {
                throw SluiceException.invalid("a select step has one query, and here are " + queries.size()
                        + ". Join them with union all, or use two steps.");
            }
            return step.define(step.queries(SQL).bind(queries.get(0)));
        });
    }
}
