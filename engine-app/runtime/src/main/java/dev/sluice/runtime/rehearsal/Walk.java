package dev.sluice.runtime.rehearsal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.connectors.Work;
import dev.sluice.planner.Computation;
import dev.sluice.planner.Plan;
import dev.sluice.planner.StepFailure;
import dev.sluice.planner.flow.Element;
import dev.sluice.runtime.program.Program;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.tree.Relation;
import dev.sluice.steps.StepContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Takes steps through the code of a real run, one by one into one plan, against a workspace that changes nothing. */
final class Walk {
    private final Program program;
    private final DryWorkspace workspace;
    private final Work work;
    private final int branch;
    private final Plan plan = new Plan();
    private final Map<String, Relation.Ref> yielded = new HashMap<>();
    private final Map<String, Element> owners = new HashMap<>();

    /** @param branch which input a step takes after a choice */
    Walk(Program program, DryWorkspace workspace, Work work, int branch) {
        this.program = program;
        this.workspace = workspace;
        this.work = work;
        this.branch = branch;
    }

    /**
     * Runs one step, after those before it.
     *
     * @param action gives the rows that it yields
     * @throws NotYetKnown where it cannot be planned before a run
     */
    void take(Element step, Consumer<SluiceException> problems, Function<StepContext, Optional<Relation.Ref>> action) {
        String activation = step.id().replaceAll("[^\\p{L}\\p{N}]", "_");
        owners.put(activation, step);
        try (Computation computation = new Computation(plan, activation, workspace, database -> {}, work)) {
            if (!program.isSound(step)) {
                throw new NotYetKnown();
            }
            StepContext.Surroundings around =
                    new StepContext.Surroundings(plan, workspace, computation, work, problems);
            action.apply(new StepContext(
                            step, activation, program.firstRound(step), setting -> input(step, setting), around))
                    .ifPresent(rows -> yielded.put(step.id(), rows));
        } catch (NotYetKnown | SluiceException e) {
            // What the step was to write must not be reported as missing too.
            Map<String, String> settings = step.step().settings();
            if (!program.isKnown(step) || program.type(step).writes()) {
                workspace.expect(Stream.of("table", "file", "sql")
                        .map(settings::get)
                        .filter(Objects::nonNull)
                        .collect(joining(" ")));
            }
            throw e;
        }
    }

    /** The step that a failure is blamed on. */
    Element culprit(StepFailure failure) {
        return requireNonNull(owners.get(failure.owner()));
    }

    private List<Relation.Ref> input(Element step, String key) {
        return requireNonNull(program.links(step).get(key)).branches().stream()
                .map(steps -> steps.get(Math.min(branch, steps.size() - 1)))
                .map(input -> Optional.ofNullable(yielded.get(input.id())).orElseThrow(NotYetKnown::new))
                .toList();
    }
}
