package dev.sluice.planner;

import static java.util.Objects.requireNonNull;

import dev.sluice.connectors.RowCollector;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Database;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation.Ref;
import dev.sluice.sql.tree.Select;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Computes relations of a plan for one step. It moves what has to be moved, finds the step at fault after a data
 * error, and on closing drops what it staged on the way.
 */
public final class Computation implements AutoCloseable {
    /** What a computation needs of its surroundings. */
    public interface Host {
        /** The DuckDB that works on files, and where inputs meet when the result goes to no database. */
        Database localEngine(@Nullable Database destination);
    }

    private final Consumer<Database> beforeStaging;
    private final Plan plan;
    private final String key;
    private final Host host;
    private final Work work;
    private final Set<Database> holdingMoves = new LinkedHashSet<>();
    private int moves;
    private int stagings;

    /**
     * @param key the activation, with which the names of staging tables start
     * @param beforeStaging hears where a staging table is about to be made, so that it can be swept after a crash
     */
    public Computation(Plan plan, String key, Host host, Consumer<Database> beforeStaging, Work work) {
        this.beforeStaging = beforeStaging;
        this.plan = plan;
        this.key = key;
        this.host = host;
        this.work = work;
    }

    /**
     * Plans a relation and hands it to an action that reads it.
     *
     * @param destination where the result is going, if to a database
     */
    public <T> T with(Ref rows, @Nullable Database destination, Function<Site, T> action) {
        Pruning pruning = Pruning.of(plan.upTo(rows.id()));
        Placement placement = placement(pruning.nodes(), destination);
        try {
            pruning.unread().forEach((id, columns) -> evaluate(placement, id, columns));
            return action.apply(placement.site(rows.id()));
        } catch (SluiceException e) {
            throw e.code() == SluiceException.Code.DATA ? blamed(e, pruning.nodes(), placement) : e;
        }
    }

    /** The database that a relation's statement runs on; empty where it streams from a file. */
    public Optional<Database> home(Ref rows, Database destination) {
        Placement placement = placement(plan.upTo(rows.id()), destination);
        return placement.node(rows.id()).content() instanceof Plan.File
                ? Optional.empty()
                : placement.home(rows.id()).or(() -> Optional.of(destination));
    }

    public long count(Ref rows, String owner) {
        if (home(rows, host.localEngine(null)).isEmpty()) {
            return with(rows, null, site -> RowCollector.drain(site.stream(), work));
        }
        Ref total = plan.computed("total", owner, counts(rows, List.of()));
        List<List<@Nullable Object>> result = with(total, null, site -> RowCollector.all(site.stream(), work));
        return result.isEmpty() ? 0 : (Long) requireNonNull(result.get(0).get(0));
    }

    /** Keeps the rows beyond this step, in a table that the run has to drop. */
    public Database.Staged stage(Site rows, Database database) {
        beforeStaging.accept(database);
        return database.stage(key + "_s" + ++stagings, rows.toward(database), work);
    }

    private Placement placement(List<Plan.Node> nodes, @Nullable Database destination) {
        Supplier<Database> local = () -> host.localEngine(destination);
        Placement placement = new Placement(destination == null ? local : () -> destination, local, this::move);
        nodes.forEach(placement::place);
        return placement;
    }

    private TableName move(Site rows, Database to) {
        if (holdingMoves.add(to)) {
            beforeStaging.accept(to);
        }
        return to.stage(key + "_m" + ++moves, rows.stream(), work).table();
    }

    /** Computes each relation by itself, in order, reading only. The first that fails is at fault. */
    private RuntimeException blamed(SluiceException failure, List<Plan.Node> nodes, Placement placement) {
        if (nodes.stream().map(Plan.Node::owner).distinct().count() > 1) {
            for (Plan.Node node : nodes) {
                try {
                    if (canBeAtFault(node)) {
                        evaluate(placement, node.id(), Column.names(node.columns()));
                    }
                } catch (SluiceException e) {
                    return e.code() == SluiceException.Code.DATA ? new StepFailure(node.owner(), e) : failure;
                }
            }
        }
        return failure;
    }

    private static boolean canBeAtFault(Plan.Node node) {
        Select select = node.select();
        return select == null || !select.expressions().stream().allMatch(Expr.ColumnRef.class::isInstance);
    }

    private void evaluate(Placement placement, String id, List<String> columns) {
        Plan.Node node = placement.node(id);
        if (node.content() instanceof Plan.Sql) {
            Plan.Sql counts = new Plan.Sql(counts(new Ref(id, node.columns()), columns), null);
            node = new Plan.Node(id + "_probe", Integer.MAX_VALUE, "probe", node.owner(), counts);
            placement.place(node);
        }
        RowCollector.drain(placement.site(node.id()).stream(), work);
    }

    /** Counts the rows, and the values of some columns, which a database cannot do without computing them. */
    private static Select counts(Ref rows, List<String> columns) {
        Calls calls = new Calls(Parameters.none(ZoneOffset.UTC));
        Select all = Select.all(rows);
        List<Select.Output> counts =
                new ArrayList<>(List.of(new Select.Output("rows", calls.call("count", List.of()))));
        for (Select.Output output : all.outputs()) {
            if (columns.contains(output.name())) {
                counts.add(new Select.Output("values_" + counts.size(), calls.call("count", List.of(output.value()))));
            }
        }
        return new Select(all.from(), List.of(), null, Select.Grouping.WHOLE, counts, false, Select.Ordering.NONE);
    }

    @Override
    public void close() {
        for (Database database : holdingMoves) {
            try {
                database.dropStaging(key + "_m");
            } catch (SluiceException e) {
                // The step's own outcome stands, and the run sweeps again when it ends.
                work.note("could not drop staging on " + Names.quoted(database.name()) + ": " + e.getMessage());
            }
        }
    }
}
