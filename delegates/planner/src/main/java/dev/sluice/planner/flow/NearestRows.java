package dev.sluice.planner.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Follows the arrows back from each element to the nearest steps that yield rows. */
public final class NearestRows {
    /**
     * @param steps the one that ran is the input
     * @param rivals whether two of them always run side by side, so that neither is the input
     */
    public record Nearest(Set<Element> steps, boolean rivals) {}

    private static final Nearest NONE = new Nearest(Set.of(), false);

    private final FlowGraph flow;
    private final Predicate<Element> yields;
    private final Map<Integer, Nearest> arriving = new HashMap<>();

    public NearestRows(FlowGraph flow, Predicate<Element> yields) {
        this.flow = flow;
        this.yields = yields;
        for (int node : flow.graph().order()) {
            // What failed has yielded nothing, so its handler reads what it was given.
            arriving.put(
                    node,
                    flow.at(node).kind() instanceof Element.ErrorBoundary boundary
                            ? before(flow.element(boundary.attachedTo()))
                            : merged(flow.graph().forwardIn(node)));
        }
    }

    public Nearest before(Element element) {
        return arriving.getOrDefault(flow.entry(element.id()), NONE);
    }

    private Nearest merged(List<Integer> sources) {
        Set<Element> steps = new LinkedHashSet<>();
        boolean rivals = false;
        List<Integer> bringing = new ArrayList<>();
        for (int source : sources) {
            Nearest brought = leaving(source);
            if (brought.steps().isEmpty()) {
                continue;
            }
            rivals |= brought.rivals()
                    || bringing.stream()
                            .anyMatch(other ->
                                    !leaving(other).steps().equals(brought.steps()) && flow.parallel(source, other));
            bringing.add(source);
            steps.addAll(brought.steps());
        }
        return new Nearest(steps, rivals);
    }

    private Nearest leaving(int node) {
        Element element = flow.at(node);
        return yields.test(element) ? new Nearest(Set.of(element), false) : arriving.getOrDefault(node, NONE);
    }
}
