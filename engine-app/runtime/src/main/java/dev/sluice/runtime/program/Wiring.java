package dev.sluice.runtime.program;

import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.FlowGraph;
import dev.sluice.planner.flow.NearestRows;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.steps.StepInput;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which steps each step may read: those that its settings name, or else the nearest before it that yield rows. */
public final class Wiring {
    /**
     * @param branches each brings the last of its steps that ran
     * @param many whether any number of them may bring rows, and not exactly one
     * @param contested the joins at which, if several tokens meet, each brings rows of its own
     */
    public record Link(List<List<Element>> branches, boolean many, Set<Element> contested) {
        public List<Element> candidates() {
            return branches.stream().flatMap(List::stream).distinct().toList();
        }
    }

    private final FlowGraph graph;
    private final Predicate<Element> yields;
    private final NearestRows nearest;

    Wiring(FlowGraph graph, Predicate<Element> yields) {
        this.graph = graph;
        this.yields = yields;
        this.nearest = new NearestRows(graph, yields);
    }

    Link link(Element step, StepInput input) {
        return new Link(
                input.steps().isEmpty()
                        ? nearest(step, input.many())
                        : input.steps().stream()
                                .map(name -> List.of(named(step, name)))
                                .toList(),
                input.many(),
                input.steps().isEmpty() ? nearest.before(step).contested() : Set.of());
    }

    private List<List<Element>> nearest(Element step, boolean many) {
        NearestRows.Nearest found = nearest.before(step);
        if (found.steps().isEmpty()) {
            throw SluiceException.invalid("no step before this one yields rows. Draw an arrow to it from a source.");
        } else if (found.rivals() && !many) {
            throw SluiceException.invalid("rows arrive from several steps at once: "
                    + Names.list(found.steps().stream().map(Element::name).toList())
                    + ". Name the one to read in the setting input, or join them first.");
        }
        return found.branches().stream().map(List::copyOf).toList();
    }

    private Element named(Element step, String name) {
        Element input = find(graph, name);
        if (!graph.precedes(input, step)) {
            throw SluiceException.invalid(
                    input.label() + " does not come before this one. Draw an arrow from it to this step.");
        } else if (!yields.test(input)) {
            throw SluiceException.invalid(input.label() + " yields no rows. Name a step that does.");
        }
        return input;
    }

    /** The step with this id, or else with this name. */
    public static Element find(FlowGraph graph, String name) {
        List<Element> matches = matching(graph, name);
        if (matches.size() > 1) {
            throw SluiceException.invalid("several steps are named " + Names.quoted(name) + ". Use an id: "
                    + Names.list(matches.stream().map(Element::id).toList()) + ".");
        } else if (matches.isEmpty()) {
            List<String> known = graph.steps().stream()
                    .flatMap(step -> Stream.of(step.id(), step.name()))
                    .distinct()
                    .toList();
            throw SluiceException.invalid("no step " + Names.quoted(name) + "." + Names.suggest(name, known, "steps"));
        }
        return matches.get(0);
    }

    static List<Element> matching(FlowGraph graph, String name) {
        return Stream.<Predicate<Element>>of(
                        step -> step.id().equals(name),
                        step -> step.name().equals(name),
                        step -> Names.same(step.id(), name) || Names.same(step.name(), name))
                .map(test -> graph.flow().elements().stream()
                        .filter(Element::isStep)
                        .filter(test)
                        .toList())
                .filter(matches -> !matches.isEmpty())
                .findFirst()
                .orElse(List.of());
    }
}
