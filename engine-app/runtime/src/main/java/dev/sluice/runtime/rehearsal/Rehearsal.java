package dev.sluice.runtime.rehearsal;

import dev.sluice.connectors.Work;
import dev.sluice.planner.Fusing;
import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.FlowGraph;
import dev.sluice.runtime.Problem;
import dev.sluice.runtime.program.Program;
import dev.sluice.runtime.project.LiveWorkspace;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.steps.Origin;
import dev.sluice.steps.Performance;
import dev.sluice.steps.StepType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks a whole flow. What fails is the flow's problems, and what would have been sent is its SQL. */
public final class Rehearsal {
    private final Program program;
    private final Set<String> conditional;
    private final Set<Problem> problems = new LinkedHashSet<>();
    private final List<String> script = new ArrayList<>();
    private final Map<String, Origin> settled = new HashMap<>();

    /** @param dialect the one to print for every connection, or null for each one's own */
    public Rehearsal(Program program, LiveWorkspace live, @Nullable Dialect dialect, Work work) {
        this.program = program;
        this.conditional = program.graph().conditional();
        List<Element> steps = program.graph().steps();
        // After a choice a step reads whichever branch ran, so each gets a walk. The script is the first's.
        int branches = steps.stream()
                .flatMap(step -> program.links(step).values().stream())
                .flatMap(link -> link.branches().stream())
                .mapToInt(List::size)
                .max()
                .orElse(1);
        for (int branch = 0; branch < branches; branch++) {
            List<String> statements = new ArrayList<>();
            Walk walk = new Walk(program, new DryWorkspace(live, dialect, statements::add), work, branch);
            for (Element step : steps) {
                rehearse(walk, step, statements);
                if (branch == 0 && !statements.isEmpty()) {
                    script.add(DryWorkspace.comment("Step " + Names.quoted(step.name())) + "\n"
                            + String.join("\n", statements));
                }
                statements.clear();
            }
        }
    }

    public List<Problem> problems() {
        return List.copyOf(problems);
    }

    /**
     * The sources, by id, that a run which starts now need not look up again: nothing in the flow can change their
     * tables first, and nothing waits for their failure.
     */
    public Map<String, Origin> settledSources() {
        return settled;
    }

    public String script() {
        return String.join("\n\n", script);
    }

    private void rehearse(Walk walk, Element step, List<String> statements) {
        Fusing fusing = program.fusing();
        try {
            walk.take(step, fault -> problems.add(Problem.at(program.file(), step, fault)), context -> {
                Performance done = Performance.of(program.type(step), context, fusing.of(step), fusing.isRead(step));
                if (done.origin() != null
                        && done.read() != null
                        && done.change() == null
                        && isSettled(step, done.origin())) {
                    settled.put(step.id(), done.origin());
                }
                return Optional.ofNullable(done.origin())
                        .map(context::open)
                        .or(() -> Optional.ofNullable(done.shaped()));
            });
        } catch (NotYetKnown e) {
            if (program.isSound(step) && program.type(step).writes()) {
                statements.add(DryWorkspace.comment(
                        "Its SQL depends on columns that are known only once the steps before it have run."));
            }
        } catch (SluiceException e) {
            Problem problem = Problem.at(program.file(), step, e);
            problems.add(mayRecover(step) ? problem.asWarning() : problem);
        }
    }

    private boolean isSettled(Element step, Origin origin) {
        FlowGraph graph = program.graph();
        return origin.location().connection() != null
                && program.fusing().of(step) == Fusing.Handling.FUSE
                && !mayRecover(step)
                && graph.loopsAround(step).isEmpty()
                && graph.steps().stream()
                        .noneMatch(other -> program.isKnown(other)
                                && program.type(other).writes()
                                && graph.leadsInRound(other, step));
    }

    /** What is missing outside the flow need not stop a run that may never get there, or is ready for it. */
    private boolean mayRecover(Element step) {
        return program.type(step) instanceof StepType.Acting
                && (conditional.contains(step.id())
                        || step.step().retries() != null
                        || program.graph().catcher(step, Fusing.STEP_FAILED).isPresent());
    }
}
