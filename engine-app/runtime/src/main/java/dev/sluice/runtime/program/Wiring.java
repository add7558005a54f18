package dev.sluice.runtime.program;

import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.FlowGraph;
import dev.sluice.planner.flow.NearestRows;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which steps each step may read: those that its settings name, or else the nearest before it that yield rows. */
public final class Wiring {
    /** @param candidates the one that ran is read; they are on different branches of a choice */
    public record Link(List<Element> candidates, boolean named) {}

    private final FlowGraph graph;
    private final Predicate<Element> yields;
    private final NearestRows nearest;

    Wiring(FlowGraph graph, Predicate<Element> yields) {
        this.graph = graph;
        this.yields = yields;
        this.nearest = new NearestRows(graph, yields);
    }

    /** @param name what the setting says, or null */
    Link link(Element step, @Nullable String name) {
        return name == null ? new Link(nearest(step), false) : new Link(List.of(named(step, name)), true);
    }

    private List<Element> nearest(Element step) {
        NearestRows.Nearest found = nearest.before(step);
        if (found.steps().isEmpty()) {
            throw SluiceException.invalid("no step before this one yields rows. Draw an arrow to it from a source.");
        } else if (found.rivals()) {
            throw SluiceException.invalid("rows arrive from several steps at once: "
                    + Names.list(found.steps().stream().map(Element::name).toList())
                    + ". Name the one to read in the setting input, or join them first.");
        }
        return List.copyOf(found.steps());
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
        List<Element> steps =
                graph.flow().elements().stream().filter(Element::isStep).toList();
        List<Predicate<Element>> tests = List.of(
                step -> step.id().equals(name),
                step -> step.name().equals(name),
                step -> Names.same(step.id(), name) || Names.same(step.name(), name));
        for (Predicate<Element> test : tests) {
            List<Element> matches = steps.stream().filter(test).toList();
            if (matches.size() > 1) {
                throw SluiceException.invalid("several steps are named " + Names.quoted(name) + ". Use an id: "
                        + Names.list(matches.stream().map(Element::id).toList()) + ".");
            } else if (matches.size() == 1) {
                return matches.get(0);
            }
        }
        List<String> known = steps.stream()
                .flatMap(step -> Stream.of(step.id(), step.name()))
                .distinct()
                .toList();
        throw SluiceException.invalid("no step " + Names.quoted(name) + "." + Names.suggest(name, known, "steps"));
    }
}
