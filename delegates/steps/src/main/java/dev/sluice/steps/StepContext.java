package dev.sluice.steps;

import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.database.Table;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.planner.Computation;
import dev.sluice.planner.Plan;
import dev.sluice.planner.flow.Element;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.bind.Binder;
import dev.sluice.sql.bind.Catalog;
import dev.sluice.sql.bind.QueryBinder;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.syntax.NativeSql;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** All that one step sees while it is planned or run. */
public final class StepContext {
    /**
     * What the steps of one plan share.
     *
     * @param problems takes each problem that a step can carry on after; a run throws it, and a check lists it
     */
    public record Surroundings(
            Plan plan, Workspace workspace, Computation computation, Work work, Consumer<SluiceException> problems) {}

    private final Element element;
    private final String activation;
    private final Parameters parameters;
    private final Function<String, List<Relation.Ref>> inputs;
    private final Surroundings around;

    /** @param inputs gives the rows behind the key of each {@link StepInput} */
    public StepContext(
            Element element,
            String activation,
            Parameters parameters,
            Function<String, List<Relation.Ref>> inputs,
            Surroundings around) {
        this.element = element;
        this.activation = activation;
        this.parameters = parameters;
        this.inputs = inputs;
        this.around = around;
    }

    public boolean has(Setting<?> setting) {
        return element.step().settings().containsKey(setting.name());
    }

    public <T> Optional<T> find(Setting<T> setting) {
        return setting.from(element.step().settings(), parameters);
    }

    /** The text of those of the settings that are given. */
    public Map<String, String> given(List<Setting<?>> settings) {
        return settings.stream()
                .filter(this::has)
                .collect(Collectors.toMap(
                        Setting::name, setting -> element.step().settings().get(setting.name())));
    }

    public <T> T get(Setting<T> setting) {
        return find(setting).orElseThrow(setting::missing);
    }

    /** Does work whose failure is the fault of a setting. */
    public <T> T in(Setting<?> setting, Supplier<T> work) {
        try {
            return work.get();
        } catch (SluiceException e) {
            throw e.in(setting.name());
        }
    }

    public Consumer<SluiceException> problemsIn(Setting<?> setting) {
        return problem -> around.problems().accept(problem.in(setting.name()));
    }

    /** Reports those of the settings that are given though they mean nothing here. */
    public void refuse(List<Setting<?>> settings, String reason) {
        settings.stream()
                .filter(this::has)
                .forEach(setting -> problemsIn(setting).accept(SluiceException.invalid(reason + " Remove it.")));
    }

    public Relation.Input input() {
        return input(Setting.INPUT, "");
    }

    public Relation.Input input(Setting<String> setting, String alias) {
        return new Relation.Input(alias, inputs(setting).get(0));
    }

    public List<Relation.Ref> inputs(Setting<String> setting) {
        return inputs.apply(setting.name());
    }

    public Calls calls() {
        return new Calls(parameters);
    }

    public Binder binder(Setting<?> setting, Relation.Input... over) {
        return queries(setting).over(List.of(over));
    }

    /** Binds the queries in a setting, whose tables are earlier steps and seeds. */
    public QueryBinder queries(Setting<?> setting) {
        Catalog catalog = new Catalog() {
            @Override
            public Relation.Ref table(TableName name) {
                return Seeds.isSeed(name)
                        ? StepContext.this.define(name.name(), Seeds.rows(name.name(), StepContext.this))
                        : inputs.apply(StepInput.keyOf(name.name())).get(0);
            }

            @Override
            public Relation.Ref define(String name, Relation relation) {
                return around.plan().computed(name, activation, relation);
            }
        };
        return new QueryBinder(catalog, calls(), problemsIn(setting));
    }

    /** A select list over one row at a time, in which {@code *} stands for the given outputs. */
    public List<Select.Output> outputs(Setting<List<Syntax.Item>> setting, Binder binder, List<Select.Output> star) {
        return find(setting)
                .map(items -> in(setting, () -> binder.outputs(items, star, Binder::onOneRow, false)))
                .orElse(star);
    }

    /** Adds a relation to the plan, as this step's. */
    public Relation.Ref define(Relation relation) {
        return around.plan().computed(relationName(), activation, relation);
    }

    public Relation.Ref define(FileRows rows) {
        return define(relationName(), rows);
    }

    public Relation.Ref define(String name, FileRows rows) {
        return around.plan().file(name, activation, rows);
    }

    /** The rows for which a condition holds, where it is computed as a column first and not in a where clause. */
    public Select filteredAfter(Select rows, Expr condition) {
        List<Select.Output> outputs = new ArrayList<>(rows.outputs());
        outputs.add(new Select.Output(Names.claim("passes", Names.taken(Column.names(rows.columns()))), condition));
        Select marked = Select.all(define(rows.with(outputs)));
        int last = outputs.size() - 1;
        return marked.with(marked.outputs().subList(0, last))
                .where(marked.outputs().get(last).value());
    }

    public Relation.Ref open(Origin origin) {
        return origin.open(around.plan(), relationName(), activation, around.workspace(), around.work());
    }

    /** Modelers make ids that say nothing, and there the step's name reads better. */
    private String relationName() {
        return element.id().matches("sid-.*|Activity_.*") ? element.name() : element.id();
    }

    public Map<String, Set<String>> lineage(Relation.Ref rows) {
        return around.plan().lineage(rows);
    }

    public Database database() {
        return in(Setting.CONNECTION, () -> around.workspace().database(get(Setting.CONNECTION)));
    }

    public Database writableDatabase() {
        Database database = database();
        if (database.readOnly()) {
            throw SluiceException.invalid(
                            Names.quoted(database.name()) + " is readOnly in sluice.yaml. Write to another connection.")
                    .in(Setting.CONNECTION.name());
        }
        return database;
    }

    /** The table that a setting names, which has to exist. */
    public Table table(Database database, Setting<TableName> setting) {
        TableName name = get(setting);
        Optional<Table> table = in(Setting.CONNECTION, () -> database.table(name));
        return in(setting, () -> table.orElseThrow(() -> around.workspace().missing(database, name)));
    }

    public List<String> statements(Database database, Setting<String> setting) {
        return in(setting, () -> NativeSql.statements(get(setting), database.dialect(), parameters));
    }

    public String activation() {
        return activation;
    }

    public Parameters parameters() {
        return parameters;
    }

    public Workspace workspace() {
        return around.workspace();
    }

    public Computation computation() {
        return around.computation();
    }

    public Work work() {
        return around.work();
    }
}
