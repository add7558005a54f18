package dev.sluice.runtime.execution;

import static java.util.Objects.requireNonNull;

import dev.sluice.planner.StepFailure;
import dev.sluice.planner.flow.Element;
import dev.sluice.runtime.history.Activation;
import dev.sluice.runtime.program.Program;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.tree.Relation;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Builds the relations of activations again from their records, back to the ones whose rows are stored. */
final class Replanning {
    private final Program program;
    private final StepContext.Surroundings around;
    private final Map<String, Relation.Ref> relations = new HashMap<>();
    private final Map<String, Activation> earlier = new LinkedHashMap<>();

    Replanning(
            Program program, Activation last, Function<String, Activation> records, StepContext.Surroundings around) {
        this.program = program;
        this.around = around;
        Map<String, Activation> found = new HashMap<>();
        Deque<String> open = new ArrayDeque<>(last.inputIds());
        while (!open.isEmpty()) {
            String id = open.pop();
            if (!found.containsKey(id)) {
                Activation input = records.apply(id);
                found.put(id, input);
                open.addAll(input.origin() == null ? input.inputIds() : List.of());
            }
        }
        found.values().stream()
                .sorted(Comparator.comparingInt(Activation::seq))
                .forEach(input -> earlier.put(input.id(), input));
    }

    /** The activations that go into the last one's statement, in order. */
    Map<String, Activation> earlier() {
        return earlier;
    }

    /** Adds them to the plan. A failure is blamed on the one that meets it. */
    void planEarlier() {
        for (Activation activation : earlier.values()) {
            StepContext context = contextOf(activation);
            try {
                relations.put(
                        activation.id(),
                        activation
                                .readOrigin()
                                .map(context::open)
                                .orElseGet(() -> ((StepType.Shaping) program.type(step(activation))).shape(context)));
            } catch (SluiceException e) {
                throw new StepFailure(activation.id(), e);
            }
        }
    }

    StepContext contextOf(Activation activation) {
        Map<String, List<String>> inputs = activation.readInputs();
        return new StepContext(
                step(activation),
                activation.id(),
                program.parameters().with(activation.readVariables()),
                key -> requireNonNull(inputs.get(key)).stream()
                        .map(id -> requireNonNull(relations.get(id)))
                        .toList(),
                around);
    }

    private Element step(Activation activation) {
        return program.graph().element(activation.stepId());
    }
}
