package dev.sluice.runtime.rehearsal;

import dev.sluice.connectors.RowCollector;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.database.Database;
import dev.sluice.planner.Computation;
import dev.sluice.planner.Fusing;
import dev.sluice.planner.StepFailure;
import dev.sluice.planner.flow.Element;
import dev.sluice.runtime.InvalidFlow;
import dev.sluice.runtime.Preview;
import dev.sluice.runtime.Problem;
import dev.sluice.runtime.execution.Failing;
import dev.sluice.runtime.execution.StepWork;
import dev.sluice.runtime.program.Program;
import dev.sluice.runtime.project.LiveWorkspace;
import dev.sluice.sql.Column;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.function.Coercions;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Relation.Ref;
import dev.sluice.sql.tree.Select;
import dev.sluice.steps.Location;
import dev.sluice.steps.Origin;
import dev.sluice.steps.Outcome;
import dev.sluice.steps.Performance;
import dev.sluice.steps.StepContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Computes the rows that a step would yield, and writes nothing. Earlier sinks and truncates are played through in
 * the plan, so that a table shows what they would leave in it. Native statements are not.
 */
public final class StepPreview {
    /** @param keepsStored whether the rows that are there today are still among them */
    private record Contents(boolean keepsStored, List<Ref> added) {}

    private final Program program;
    private final DryWorkspace workspace;
    private final StepWork work;
    private final Map<Location, Contents> contents = new HashMap<>();
    private @Nullable Preview preview;

    public StepPreview(Program program, LiveWorkspace live, StepWork work) {
        this.program = program;
        this.workspace = new DryWorkspace(live, null, statement -> {});
        this.work = work;
    }

    public static Preview of(RowSource rows, int limit, StepWork work) {
        RowCollector first = new RowCollector(rows.columns(), limit);
        rows.writeTo(first, work);
        return new Preview(rows.columns(), first.rows(), first.count(), work.notes(), Map.of());
    }

    public Preview of(Element target, int limit) {
        if (program.isKnown(target) && !program.type(target).yields()) {
            throw SluiceException.invalid(target.label() + " yields no rows. Preview a step before or after it.");
        }
        Walk walk = new Walk(program, workspace, work, 0);
        for (Element step : program.graph().steps()) {
            try {
                if (step.equals(target) || program.graph().precedes(step, target)) {
                    walk.take(step, Failing::now, context -> {
                        Optional<Ref> rows = yielded(step, context);
                        if (step.equals(target)) {
                            preview = read(context, rows.orElseThrow(), limit);
                        }
                        return rows;
                    });
                }
            } catch (StepFailure e) {
                throw located(walk.culprit(e), e.failure());
            } catch (SluiceException e) {
                throw located(step, e);
            } catch (NotYetKnown e) {
                LoggerFactory.getLogger(StepPreview.class).debug("Step {} cannot be planned before a run", step.id());
            }
        }
        return Optional.ofNullable(preview)
                .orElseThrow(() -> SluiceException.invalid(target.label()
                        + " reads what an earlier step makes when it runs. Run the flow, then query the result."));
    }

    private RuntimeException located(Element step, SluiceException failure) {
        Problem problem = Problem.at(program.file(), step, failure);
        return failure.code() == SluiceException.Code.INVALID
                ? new InvalidFlow(List.of(problem))
                : new SluiceException(failure.code(), problem.toString(), failure);
    }

    private Optional<Ref> yielded(Element step, StepContext context) {
        Performance done = Performance.of(program.type(step), context, Fusing.Handling.FUSE, true);
        Origin origin = done.origin();
        Outcome.Change change = done.change();
        if (change != null) {
            Contents before = change.removes()
                    ? new Contents(false, List.of())
                    : contents.getOrDefault(change.location(), new Contents(!workspace.made(origin), List.of()));
            contents.put(
                    change.location(),
                    new Contents(
                            before.keepsStored(),
                            Stream.concat(before.added().stream(), Stream.ofNullable(change.added()))
                                    .toList()));
        }
        return origin == null ? Optional.ofNullable(done.shaped()) : Optional.of(afterChanges(origin, context));
    }

    private Ref afterChanges(Origin origin, StepContext context) {
        Ref stored = context.open(origin);
        Contents changed = origin instanceof Origin.InQuery ? null : contents.get(origin.location());
        if (changed == null) {
            return stored;
        }
        List<Ref> parts = new ArrayList<>(changed.keepsStored() ? List.of(stored) : List.of());
        changed.added()
                .forEach(added -> parts.add(context.define(
                        aligned(added, stored.columns(), context.calls().coercions()))));
        if (parts.size() == 1) {
            return parts.get(0);
        }
        return context.define(
                parts.isEmpty()
                        ? new Relation.Constants(stored.columns(), List.of())
                        : new Relation.SetOperation(Relation.SetOperation.Operator.UNION, true, parts));
    }

    private static Select aligned(Ref added, List<Column> columns, Coercions coercions) {
        return Select.all(added)
                .aligned(
                        columns,
                        (value, type) ->
                                coercions.fit(value, new Column("", type)).orElse(value));
    }

    /** Where the rows are on a server, only the first few and their number come from it. */
    private Preview read(StepContext context, Ref rows, int limit) {
        workspace.startReading();
        Computation computation = context.computation();
        Database local = workspace.localEngine(null);
        boolean isLocal = computation.home(rows, local).orElse(local).equals(local);
        Ref first =
                isLocal ? rows : context.define(Select.all(rows).with(new Select.Ordering(List.of(), (long) limit, 0)));
        Preview head = computation.with(first, null, site -> of(site.stream(), limit, work));
        long count =
                (isLocal || head.rowCount() < limit) ? head.rowCount() : computation.count(rows, context.activation());
        return new Preview(head.columns(), head.rows(), count, head.notes(), context.lineage(rows));
    }
}
