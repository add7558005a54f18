package dev.sluice.planner.flow;

import static java.util.Objects.requireNonNull;

import dev.sluice.planner.flow.Element.Control;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the arrows of a flow say about order. A sub-process is opened up: it has a node where tokens enter and one
 * where they leave. The flow must have one start in each scope, and arrows that stay within one.
 */
public final class FlowGraph {
    private final Flow flow;
    private final List<Element> nodes = new ArrayList<>();
    private final Map<String, Integer> entries = new HashMap<>();
    private final Map<String, Integer> exits = new HashMap<>();
    private final Map<String, List<Flow.Arrow>> outgoing = new HashMap<>();
    private final Map<String, List<Element>> boundaries = new HashMap<>();
    private final Graph graph;

    public FlowGraph(Flow flow) {
        this.flow = flow;
        flow.elements().stream()
                .sorted(Comparator.comparing(element -> element.kind() != Control.START || element.parent() != null))
                .forEach(this::number);
        flow.arrows()
                .forEach(arrow -> outgoing.computeIfAbsent(arrow.from(), id -> new ArrayList<>())
                        .add(arrow));
        List<int[]> edges = new ArrayList<>();
        flow.arrows().forEach(arrow -> edges.add(new int[] {exit(arrow.from()), entry(arrow.to())}));
        flow.elements().forEach(element -> addHiddenEdges(element, edges));
        this.graph = new Graph(nodes.size(), edges);
    }

    private void number(Element element) {
        entries.put(element.id(), nodes.size());
        nodes.add(element);
        if (element.kind() == Control.SUB_PROCESS) {
            nodes.add(element);
        }
        exits.put(element.id(), nodes.size() - 1);
    }

    private void addHiddenEdges(Element element, List<int[]> edges) {
        String id = element.id();
        String parent = element.parent();
        if (parent != null && element.kind() == Control.START) {
            edges.add(new int[] {entry(parent), entry(id)});
        }
        if (parent != null && outgoing(element).isEmpty()) {
            edges.add(new int[] {exit(id), exit(parent)});
        }
        if (element.repeat() != null) {
            edges.add(new int[] {exit(id), entry(id)});
        }
        if (element.kind() instanceof Element.ErrorBoundary boundary) {
            boundaries
                    .computeIfAbsent(boundary.attachedTo(), host -> new ArrayList<>())
                    .add(element);
            edges.add(new int[] {exit(boundary.attachedTo()), entry(id)});
        }
    }

    public Flow flow() {
        return flow;
    }

    public Element element(String id) {
        return nodes.get(entry(id));
    }

    /** The elements that a token can reach, each after those before it. */
    public List<Element> inOrder() {
        return graph.order().stream()
                .filter(node -> node == entry(nodes.get(node).id()))
                .map(nodes::get)
                .toList();
    }

    public List<Element> steps() {
        return inOrder().stream().filter(Element::isStep).toList();
    }

    public boolean isReached(Element element) {
        return graph.isReached(entry(element.id()));
    }

    public List<Flow.Arrow> outgoing(Element element) {
        return outgoing.getOrDefault(element.id(), List.of());
    }

    /** Whether taking the arrow starts the next round of a loop. */
    public boolean closesLoop(Flow.Arrow arrow) {
        return graph.isBack(exit(arrow.from()), entry(arrow.to()));
    }

    /** Whether a token can pass one and then, in the same round, the other. */
    public boolean precedes(Element a, Element b) {
        return graph.precedes(entry(a.id()), entry(b.id()));
    }

    /** The elements that can follow this one, in any round, before any of the stops has run. */
    public List<Element> after(Element element, Collection<Element> stops) {
        BitSet blocked = new BitSet();
        stops.forEach(stop -> blocked.set(entry(stop.id())));
        return graph.after(entry(element.id()), blocked).stream()
                .mapToObj(nodes::get)
                .toList();
    }

    /** Whether a token can get from one to the other without starting a new round of a loop that holds the other. */
    public boolean leadsInRound(Element from, Element to) {
        List<String> outer = loopsAround(to);
        return precedes(from, to)
                || loopsAround(from).stream().anyMatch(loop -> !outer.contains(loop) && precedes(element(loop), to));
    }

    /** The element, then the sub-processes around it from the inside out. */
    public List<Element> scopesOf(Element element) {
        return Stream.iterate(
                        element, Objects::nonNull, inner -> inner.parent() == null ? null : element(inner.parent()))
                .toList();
    }

    /** The ids of the elements at which the loops around this one start their rounds. */
    public List<String> loopsAround(Element element) {
        return graph.loopsAround(entry(element.id())).stream()
                .map(head -> nodes.get(head).id())
                .toList();
    }

    /** Whether no round can run both. */
    public boolean exclusive(Element a, Element b) {
        int split = graph.commonDominator(entry(a.id()), entry(b.id()));
        return !precedes(a, b) && !precedes(b, a) && nodes.get(split).kind() == Control.EXCLUSIVE_GATEWAY;
    }

    /** The boundary event that catches an error raised at this element. */
    public Optional<Element> catcher(Element element, String code) {
        for (Element scope : scopesOf(element)) {
            for (Element boundary : boundaries.getOrDefault(scope.id(), List.of())) {
                String caught = ((Element.ErrorBoundary) boundary.kind()).code();
                if (caught == null || caught.equals(code)) {
                    return Optional.of(boundary);
                }
            }
        }
        return Optional.empty();
    }

    /** The elements that some runs pass by. */
    public Set<String> conditional() {
        BitSet sure = new BitSet();
        Set<String> conditional = new HashSet<>();
        for (int node : graph.order()) {
            List<Integer> from = graph.forwardIn(node);
            boolean merge = from.size() > 1
                    && sure.get(from.stream().reduce(graph::commonDominator).orElseThrow());
            if (from.isEmpty()
                    || merge
                    || from.stream().anyMatch(before -> sure.get(before) && alwaysLeads(before, node))) {
                sure.set(node);
            } else {
                conditional.add(nodes.get(node).id());
            }
        }
        return conditional;
    }

    private boolean alwaysLeads(int from, int to) {
        Element target = nodes.get(to);
        return !(target.kind() instanceof Element.ErrorBoundary)
                && (from != exit(nodes.get(from).id())
                        || outgoing(nodes.get(from)).stream()
                                .noneMatch(arrow -> arrow.to().equals(target.id()) && isChosen(arrow)));
    }

    private boolean isChosen(Flow.Arrow arrow) {
        Element from = element(arrow.from());
        return arrow.condition() != null
                || arrow.id().equals(from.defaultArrow())
                || (from.kind() == Control.EXCLUSIVE_GATEWAY && outgoing(from).size() > 1);
    }

    /** Whether two nodes lie on branches that are certain to run side by side. */
    boolean parallel(int a, int b) {
        int split = graph.commonDominator(a, b);
        Element element = nodes.get(split);
        return split == exit(element.id())
                && outgoing(element).stream().filter(arrow -> !isChosen(arrow)).count() > 1;
    }

    Graph graph() {
        return graph;
    }

    Element at(int node) {
        return nodes.get(node);
    }

    int entry(String id) {
        return requireNonNull(entries.get(id), id);
    }

    private int exit(String id) {
        return requireNonNull(exits.get(id), id);
    }
}
