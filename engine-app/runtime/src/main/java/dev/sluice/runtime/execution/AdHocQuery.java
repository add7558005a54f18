package dev.sluice.runtime.execution;

import dev.sluice.connectors.RowCollector;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.database.Table;
import dev.sluice.planner.Computation;
import dev.sluice.planner.Plan;
import dev.sluice.sql.Column;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.bind.Catalog;
import dev.sluice.sql.bind.QueryBinder;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.syntax.NativeSql;
import dev.sluice.sql.syntax.Parser;
import dev.sluice.sql.tree.Relation;
import dev.sluice.steps.Origin;
import dev.sluice.steps.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Statements that a user sends outside any flow. */
public final class AdHocQuery {
    private static final String OWNER = "query";

    private final Database database;
    private final Workspace workspace;
    private final Parameters parameters;

    public AdHocQuery(Database database, Workspace workspace, Parameters parameters) {
        this.database = database;
        this.workspace = workspace;
        this.parameters = parameters;
    }

    /** A statement that is wrong is not an invalid call once others have run before it. */
    public void runNative(String sql, Function<List<Column>, RowWriter> result, StepWork work) {
        try {
            database.query(NativeSql.statements(sql, database.dialect(), parameters), result, work);
        } catch (SluiceException e) {
            throw work.sent() < 2
                    ? e
                    : new SluiceException(
                            SluiceException.Code.FAILED,
                            "statement " + work.sent() + " failed, after those before it had run: " + e.getMessage(),
                            e);
        }
    }

    /** Every query is checked before the first one runs. */
    public void runPortable(String sql, Function<List<Column>, RowWriter> result, Work work) {
        Plan plan = new Plan();
        Map<TableName, Table> tables = new HashMap<>();
        Catalog catalog = new Catalog() {
            @Override
            public Relation.Ref table(TableName name) {
                Table table = tables.computeIfAbsent(
                        name, key -> database.table(name).orElseThrow(() -> workspace.missing(database, name)));
                return Origin.InTable.of(database, table)
                        .open(plan, table.name().name(), OWNER, workspace, work);
            }

            @Override
            public Relation.Ref define(String name, Relation relation) {
                return plan.computed(name, OWNER, relation);
            }
        };
        QueryBinder binder = new QueryBinder(catalog, new Calls(parameters), Failing::now);
        List<Relation.Ref> queries = new Parser(parameters)
                .queries(sql).stream()
                        .map(query -> catalog.define(OWNER, binder.bind(query)))
                        .toList();
        try (Computation computation = new Computation(plan, OWNER, workspace, staged -> {}, work)) {
            for (Relation.Ref query : queries) {
                boolean last = query.equals(queries.get(queries.size() - 1));
                computation.with(
                        query,
                        database,
                        site -> site.stream()
                                .writeTo(
                                        last ? result.apply(site.columns()) : new RowCollector(site.columns(), 0),
                                        work));
            }
        }
    }
}
