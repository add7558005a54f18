package dev.sluice.planner.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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
     * @param branches the same steps, set apart by the parallel branches that bring them
     * @param contested the joins at which different rows meet if more than one token arrives
     */
    public record Nearest(Set<Element> steps, boolean rivals, Set<Set<Element>> branches, Set<Element> contested) {}

    private static final Nearest NONE = new Nearest(Set.of(), false, Set.of(), Set.of());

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
                            : merged(flow.at(node), flow.graph().forwardIn(node)));
        }
    }

    public Nearest before(Element element) {
        return arriving.getOrDefault(flow.entry(element.id()), NONE);
    }

    private Nearest merged(Element join, List<Integer> sources) {
        Set<Element> contested = new HashSet<>();
        Set<Element> steps = new LinkedHashSet<>();
        Set<Set<Element>> branches = new LinkedHashSet<>();
        boolean rivals = false;
        List<Integer> bringing = new ArrayList<>();
        for (int source : sources) {
            Nearest brought = leaving(source);
            if (brought.steps().isEmpty()) {
                continue;
            }
            List<Integer> differing = bringing.stream()
                    .filter(other -> !leaving(other).steps().equals(brought.steps()))
                    .toList();
            rivals |= brought.rivals() || differing.stream().anyMatch(other -> flow.parallel(source, other));
            contested.addAll(brought.contested());
            if (differing.stream()
                    .anyMatch(other ->
                            flow.at(flow.graph().commonDominator(source, other)).kind()
                                    != Element.Control.EXCLUSIVE_GATEWAY)) {
                contested.add(join);
            }
            bringing.add(source);
            steps.addAll(brought.steps());
            branches.addAll(brought.branches());
        }
        return new Nearest(steps, rivals, (rivals || steps.isEmpty()) ? branches : Set.of(steps), contested);
    }

    private Nearest leaving(int node) {
        Element element = flow.at(node);
        return yields.test(element)
                ? new Nearest(Set.of(element), false, Set.of(Set.of(element)), Set.of())
                : arriving.getOrDefault(node, NONE);
    }
}
