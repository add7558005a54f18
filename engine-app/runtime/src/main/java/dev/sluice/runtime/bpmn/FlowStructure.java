package dev.sluice.runtime.bpmn;

import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.Element.Control;
import dev.sluice.planner.flow.Flow;
import dev.sluice.planner.flow.FlowGraph;
import dev.sluice.runtime.Problem;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks that a flow's elements and arrows fit together. */
public final class FlowStructure {
    /** The ids of the elements that Sluice adds to a flow start with this. */
    public static final String RESERVED = "sluice.";

    private static final int MOST_ELEMENTS = 5000;
    private static final Pattern ID = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.-]{0,199}");

    private final String file;
    private final Flow flow;
    private final List<Problem> problems;
    private final Map<String, Element> byId = new HashMap<>();

    private FlowStructure(String file, Flow flow, List<Problem> problems) {
        this.file = file;
        this.flow = flow;
        this.problems = problems;
    }

    /** Adds each problem to the list, and gives the graph where the flow is sound enough to have one. */
    public static Optional<FlowGraph> graph(String file, Flow flow, List<Problem> problems) {
        if (flow.elements().size() > MOST_ELEMENTS) {
            problems.add(Problem.inFile(
                    file, null, "the flow has more than " + MOST_ELEMENTS + " elements. Split it into several."));
            return Optional.empty();
        }
        FlowStructure structure = new FlowStructure(file, flow, problems);
        int before = problems.size();
        structure.checkIds();
        structure.checkScopes();
        flow.arrows().forEach(structure::checkArrow);
        if (problems.size() > before) {
            return Optional.empty();
        }
        FlowGraph graph = new FlowGraph(flow);
        flow.elements().forEach(element -> structure.checkPlace(element, graph));
        return Optional.of(graph);
    }

    private void checkIds() {
        Set<String> taken = new HashSet<>();
        checkId(flow.key(), null, taken);
        flow.elements().forEach(element -> checkId(element.id(), element.line(), taken));
        flow.arrows().forEach(arrow -> checkId(arrow.id(), arrow.line(), taken));
        flow.elements().forEach(element -> byId.put(element.id(), element));
    }

    private void checkId(String id, @Nullable Integer line, Set<String> taken) {
        if (!ID.matcher(id).matches() || id.startsWith(RESERVED)) {
            problems.add(Problem.inFile(
                    file,
                    line,
                    Names.quoted(id) + " cannot be an id. Give " + (line == null ? "the process" : "the element")
                            + " one of up to 200 letters, digits, _ and -, with a letter first."));
        } else if (line != null && !taken.add(id)) {
            problems.add(Problem.inFile(file, line, "the id " + Names.quoted(id) + " is used twice. Change one."));
        }
    }

    private void checkScopes() {
        checkStart(null);
        for (Element element : flow.elements()) {
            if (element.kind() == Control.SUB_PROCESS) {
                checkStart(element);
            } else if (element.kind() instanceof Element.ErrorBoundary boundary) {
                Element host = byId.get(boundary.attachedTo());
                if (host == null
                        || (!host.isStep() && host.kind() != Control.SUB_PROCESS && host.kind() != Control.MARKER)) {
                    report(
                            element,
                            "this boundary event is not attached to a step or a sub-process. Set its attachedToRef.");
                }
            }
        }
    }

    private void checkStart(@Nullable Element scope) {
        String id = scope == null ? null : scope.id();
        long starts = flow.elements().stream()
                .filter(element -> element.kind() == Control.START && Objects.equals(element.parent(), id))
                .count();
        if (starts != 1) {
            String message = "it needs exactly one start event, and has " + starts + ".";
            problems.add(
                    scope == null
                            ? Problem.inFile(file, null, message)
                            : Problem.at(file, scope, SluiceException.invalid(message)));
        }
    }

    private void checkArrow(Flow.Arrow arrow) {
        Element from = byId.get(arrow.from());
        Element to = byId.get(arrow.to());
        String fault = null;
        if (from == null || to == null) {
            String missing = from == null ? arrow.from() : arrow.to();
            fault = "no element has the id " + Names.quoted(missing) + "."
                    + Names.suggest(missing, new TreeSet<>(byId.keySet()), "ids");
        } else if (!Objects.equals(from.parent(), to.parent())) {
            fault = "an arrow cannot cross the border of a sub-process. Draw it to or from the sub-process itself.";
        } else if (to.kind() == Control.START || to.kind() instanceof Element.ErrorBoundary) {
            fault = "an arrow cannot lead into a start or boundary event. Draw it to the element after.";
        } else if (from.kind() == Control.END
                || from.kind() == Control.TERMINATE
                || from.kind() instanceof Element.ErrorEnd) {
            fault = "an arrow cannot leave an end event. Remove one of the two.";
        } else if (from.kind() == Control.PARALLEL_GATEWAY && arrow.condition() != null) {
            fault = "a parallel gateway takes every arrow, whatever its condition. Use an inclusive gateway.";
        }
        if (fault != null) {
            problems.add(problem(file, arrow, null, fault));
        }
    }

    public static Problem problem(String file, Flow.Arrow arrow, @Nullable String setting, String message) {
        return new Problem(
                file, arrow.line(), arrow.id(), "arrow " + Names.quoted(arrow.id()), setting, null, message, true);
    }

    private void checkPlace(Element element, FlowGraph graph) {
        List<Flow.Arrow> out = graph.outgoing(element);
        if (!graph.isReached(element)) {
            if (element.isStep()) {
                report(
                        element,
                        "no arrow leads here from the start event, so it would never run. Draw one, or remove the step.");
            }
        } else if (element.defaultArrow() != null
                && out.stream().noneMatch(arrow -> arrow.id().equals(element.defaultArrow()))) {
            report(
                    element,
                    "its default, " + Names.quoted(element.defaultArrow())
                            + ", is not an arrow out of it. Name one that is.");
        } else if (element.kind() == Control.EXCLUSIVE_GATEWAY
                && out.stream().filter(arrow -> arrow.condition() == null).count() > 1) {
            report(
                    element,
                    "more than one arrow out of it has no condition, so the choice is open. Give each but the default a condition.");
        }
    }

    private void report(Element element, String message) {
        problems.add(Problem.at(file, element, SluiceException.invalid(message)));
    }
}
