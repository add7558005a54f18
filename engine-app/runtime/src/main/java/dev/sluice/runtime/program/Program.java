package dev.sluice.runtime.program;

import static java.util.Objects.requireNonNull;

import dev.sluice.planner.Fusing;
import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.Flow;
import dev.sluice.planner.flow.FlowGraph;
import dev.sluice.runtime.InvalidFlow;
import dev.sluice.runtime.Problem;
import dev.sluice.runtime.bpmn.Conditions;
import dev.sluice.runtime.bpmn.FlowReader;
import dev.sluice.runtime.bpmn.FlowStructure;
import dev.sluice.runtime.project.ProjectConfig;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.steps.StepInput;
import dev.sluice.steps.StepType;
import dev.sluice.steps.StepTypes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A flow with its parameters, and all that follows from them with no look at any data. */
public final class Program {
    private static final Set<String> LOOP_COUNTS =
            Set.of("nrOfInstances", "nrOfCompletedInstances", "nrOfActiveInstances");

    private final String file;
    private final FlowGraph graph;
    private final Parameters parameters;
    private final List<Problem> problems;
    private final Map<String, StepType> types = new HashMap<>();
    private final Map<String, Map<String, Wiring.Link>> links = new HashMap<>();
    private final Set<String> faulty = new HashSet<>();
    private final Fusing fusing;

    /**
     * Adds each problem to the list.
     *
     * @throws InvalidFlow where the file holds no flow whose steps could be checked
     */
    public static Program compile(
            String file,
            byte[] xml,
            ProjectConfig config,
            Map<String, String> given,
            String runId,
            List<Problem> problems) {
        FlowGraph graph = FlowReader.read(file, xml, problems)
                .flatMap(flow -> FlowStructure.graph(file, flow, problems))
                .orElseThrow(() -> new InvalidFlow(problems));
        Parameters parameters = RunParameters.of(
                graph.flow(), config, given, runId, message -> problems.add(Problem.inFile(file, null, message)));
        return new Program(file, graph, parameters, problems);
    }

    private Program(String file, FlowGraph graph, Parameters parameters, List<Problem> problems) {
        this.file = file;
        this.graph = graph;
        this.parameters = parameters;
        this.problems = problems;
        List<Element> steps =
                graph.flow().elements().stream().filter(Element::isStep).toList();
        steps.forEach(this::declare);
        Wiring wiring = new Wiring(graph, this::yields);
        graph.steps().stream().filter(step -> types.containsKey(step.id())).forEach(step -> wire(step, wiring));
        checkExpressions();
        Set<String> counted = RunParameters.expressions(graph.flow())
                .flatMap(expression -> Conditions.reads(expression).stream())
                .filter(read -> "rows".equals(read.property()))
                .flatMap(read -> Wiring.matching(graph, read.name()).stream())
                .map(Element::id)
                .collect(Collectors.toSet());
        this.fusing = new Fusing(graph, step -> traits(step, counted));
    }

    public String file() {
        return file;
    }

    public FlowGraph graph() {
        return graph;
    }

    public Parameters parameters() {
        return parameters;
    }

    public Fusing fusing() {
        return fusing;
    }

    public StepType type(Element step) {
        return requireNonNull(types.get(step.id()));
    }

    public boolean isKnown(Element step) {
        return types.containsKey(step.id());
    }

    /** Whether its settings passed, so that it can be planned. */
    public boolean isSound(Element step) {
        return types.containsKey(step.id()) && !faulty.contains(step.id());
    }

    /** The step's inputs, by their keys. */
    public Map<String, Wiring.Link> links(Element step) {
        return links.getOrDefault(step.id(), Map.of());
    }

    /** Whether some step has to know how many tokens met at this element. */
    public boolean isContested(Element join) {
        return links.values().stream()
                .flatMap(own -> own.values().stream())
                .anyMatch(link -> link.contested().contains(join));
    }

    /** The parameters as the first round of each loop around the element has them. */
    public Parameters firstRound(Element element) {
        Map<String, Object> extra = new HashMap<>();
        for (Element scope : graph.scopesOf(element)) {
            Element.Repeat repeat = scope.repeat();
            if (repeat != null && (repeat.list() == null || parameters.values().containsKey(repeat.list()))) {
                RunParameters.ofRound(repeat, 0, parameters).forEach(extra::putIfAbsent);
            }
        }
        if (graph.flow().elements().stream()
                .anyMatch(other -> other.kind() instanceof Element.ErrorBoundary
                        && (other.equals(element) || graph.precedes(other, element)))) {
            extra.put(RunParameters.ERROR, "");
        }
        return extra.isEmpty() ? parameters : parameters.with(extra);
    }

    private void declare(Element step) {
        if (step.step().type().isEmpty()) {
            return;
        }
        attempt(step, () -> {
            types.put(step.id(), StepTypes.named(step.step().type()));
            Declarations.faults(step.step(), type(step), firstRound(step)).forEach(fault -> report(step, fault));
        });
    }

    private void wire(Element step, Wiring wiring) {
        Map<String, Wiring.Link> own = new LinkedHashMap<>();
        links.put(step.id(), own);
        for (StepInput input : inputsOf(step)) {
            try {
                Wiring.Link link = wiring.link(step, input);
                link.candidates().forEach(candidate -> requireWhole(candidate, step));
                own.put(input.key(), link);
            } catch (SluiceException e) {
                report(step, input.steps().isEmpty() ? e : e.in(input.setting()));
            }
        }
    }

    /** Settings with a problem of their own say nothing about inputs. */
    private List<StepInput> inputsOf(Element step) {
        return faulty.contains(step.id())
                ? List.of()
                : StepInput.of(type(step), step.step().settings(), firstRound(step));
    }

    /** A step after a multi-instance loop would see one round's rows and miss the rest. A sink's target holds all. */
    private void requireWhole(Element input, Element reader) {
        boolean inLoopOfItsOwn = graph.loopsAround(input).stream()
                .anyMatch(loop -> graph.element(loop).repeat() != null
                        && !graph.loopsAround(reader).contains(loop));
        if (inLoopOfItsOwn && types.containsKey(input.id()) && !type(input).writes()) {
            throw SluiceException.invalid(input.label() + " yields other rows in each round of a multi-instance loop."
                    + " Append them to a table inside the loop, and read that.");
        }
    }

    private void checkExpressions() {
        for (Flow.Arrow arrow : graph.flow().arrows()) {
            try {
                checkReads(arrow.condition(), graph.element(arrow.from()));
            } catch (SluiceException e) {
                problems.add(FlowStructure.problem(file, arrow, "condition", e.getMessage()));
            }
        }
        for (Element element : graph.flow().elements()) {
            Element.Repeat repeat = element.repeat();
            if (repeat != null) {
                attempt(element, () -> {
                    checkReads(repeat.count(), element);
                    checkReads(repeat.until(), element);
                    Optional.ofNullable(repeat.list()).ifPresent(parameters::list);
                });
            }
        }
    }

    private void checkReads(@Nullable String expression, Element place) {
        for (Conditions.Read read : expression == null ? List.<Conditions.Read>of() : Conditions.reads(expression)) {
            if (read.property() == null) {
                if (!LOOP_COUNTS.contains(read.name()) || place.repeat() == null) {
                    firstRound(place).value(read.name());
                }
                continue;
            }
            Element step = Wiring.find(graph, read.name());
            if (!List.of("rows", "failed").contains(read.property())) {
                throw SluiceException.invalid("a step has rows and failed, and no " + read.property() + ".");
            } else if (!step.equals(place) && !graph.after(step, List.of()).contains(place)) {
                throw SluiceException.invalid(
                        step.label() + " does not come before this condition. Read an earlier step.");
            }
        }
    }

    /** A step of an unknown type is taken to yield, so that the steps after it are not blamed too. */
    private boolean yields(Element element) {
        return element.isStep()
                && (!types.containsKey(element.id()) || type(element).yields());
    }

    private Fusing.Traits traits(Element step, Set<String> counted) {
        StepType type = types.get(step.id());
        Set<Element> inputs = links(step).values().stream()
                .flatMap(link -> link.candidates().stream())
                .collect(Collectors.toSet());
        boolean constant = type != null && type.isConstant();
        return new Fusing.Traits(
                inputs,
                yields(step),
                type != null && type.writes(),
                constant,
                counted.contains(step.id()) || type instanceof StepType.Examining,
                type != null && type.writesAside(step.step().settings()));
    }

    private void attempt(Element element, Runnable check) {
        try {
            check.run();
        } catch (SluiceException e) {
            report(element, e);
        }
    }

    private void report(Element element, SluiceException fault) {
        faulty.add(element.id());
        problems.add(Problem.at(file, element, fault));
    }
}
