package dev.sluice.planner;

import static java.util.Objects.requireNonNull;

import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.FlowGraph;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Decides, from the flow's shape alone, where rows have to be computed so that fusing cannot be seen. */
public final class Fusing {
    /** The BPMN error that a step's final failure raises. */
    public static final String STEP_FAILED = "STEP_FAILED";

    /** The BPMN error that a broken rule raises. */
    public static final String CHECK_FAILED = "CHECK_FAILED";

    /** What happens to the rows that a step yields when its token passes. */
    public enum Handling {
        /** Nothing: they are computed within the statement of a later step. */
        FUSE,
        /** They are computed and counted, and not kept. */
        COUNT,
        /** They are computed into a staging table, which later steps read. */
        STAGE
    }

    /**
     * @param inputs the steps that it may read
     * @param writesAside it writes a table beside the rows that it hands on
     * @param constant its rows are in the flow itself
     * @param counted its rows are wanted when its token passes: it examines them, or a condition reads their number
     */
    public record Traits(
            Set<Element> inputs,
            boolean yields,
            boolean writes,
            boolean constant,
            boolean counted,
            boolean writesAside) {}

    /** Databases limit how deep a statement's CTEs may read each other. */
    private static final int LONGEST_CHAIN = 200;

    private final FlowGraph flow;
    private final Function<Element, Traits> traits;
    private final Map<String, Handling> handling = new HashMap<>();

    /** For each step, the steps whose statements hold its rows if it is fused. */
    private final Map<String, Set<Element>> consumers = new HashMap<>();

    /** For each step, the most steps that would be fused after it into one statement. */
    private final Map<String, Integer> chains = new HashMap<>();

    public Fusing(FlowGraph flow, Function<Element, Traits> traits) {
        this.flow = flow;
        this.traits = traits;
        List<Element> steps = flow.steps();
        for (int i = steps.size() - 1; i >= 0; i--) {
            Element step = steps.get(i);
            Traits its = traits.apply(step);
            handling.put(step.id(), its.yields() ? decide(step, its) : Handling.FUSE);
            boolean executes = its.writes() || of(step) != Handling.FUSE;
            for (Element input : its.inputs()) {
                chains.merge(input.id(), executes ? 0 : chains.getOrDefault(step.id(), 0) + 1, Math::max);
                consumersOf(input).addAll(executes ? Set.of(step) : consumersOf(step));
            }
        }
    }

    public Handling of(Element step) {
        return requireNonNull(handling.get(step.id()));
    }

    public boolean isRead(Element step) {
        return !consumersOf(step).isEmpty();
    }

    private Set<Element> consumersOf(Element step) {
        return consumers.computeIfAbsent(step.id(), id -> new LinkedHashSet<>());
    }

    private Handling decide(Element step, Traits its) {
        Set<Element> later = consumersOf(step);
        if (later.isEmpty()) {
            return its.writes() ? Handling.FUSE : Handling.COUNT;
        } else if (its.constant()) {
            return its.counted() ? Handling.COUNT : Handling.FUSE;
        }
        boolean onTheSpot = !its.writes()
                && (its.counted()
                        || step.step().retries() != null
                        || later.stream().anyMatch(consumer -> failsElsewhere(step, consumer)));
        boolean tooFar = chains.getOrDefault(step.id(), 0) > LONGEST_CHAIN;
        return onTheSpot || tooFar || readMoreThanOnce(step, later) || writeComesFirst(step, later)
                ? Handling.STAGE
                : Handling.FUSE;
    }

    /** The step's failure is caught, and would not be caught there if the consumer met it. */
    private boolean failsElsewhere(Element step, Element consumer) {
        Optional<Element> catcher = flow.catcher(step, STEP_FAILED);
        return catcher.isPresent() && !catcher.equals(flow.catcher(consumer, STEP_FAILED));
    }

    private boolean readMoreThanOnce(Element step, Set<Element> later) {
        return later.stream()
                .anyMatch(consumer -> !flow.loopsAround(step).containsAll(flow.loopsAround(consumer))
                        || later.stream()
                                .anyMatch(other -> !other.equals(consumer) && !flow.exclusive(consumer, other)));
    }

    /** Any write counts: through a view or a trigger it may change the inputs, and it must not follow a failure. */
    private boolean writeComesFirst(Element step, Set<Element> later) {
        return flow.after(step, later).stream()
                .anyMatch(next -> next.isStep()
                        && (traits.apply(next).writes() || traits.apply(next).writesAside()));
    }
}
