package dev.sluice.runtime.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.Element.Control;
import dev.sluice.planner.flow.Flow;
import dev.sluice.planner.flow.FlowGraph;
import dev.sluice.runtime.bpmn.FlowStructure;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.flowable.bpmn.model.Activity;
import org.flowable.bpmn.model.BoundaryEvent;
import org.flowable.bpmn.model.BpmnModel;
import org.flowable.bpmn.model.EndEvent;
import org.flowable.bpmn.model.ErrorEventDefinition;
import org.flowable.bpmn.model.Event;
import org.flowable.bpmn.model.ExclusiveGateway;
import org.flowable.bpmn.model.FlowElementsContainer;
import org.flowable.bpmn.model.FlowNode;
import org.flowable.bpmn.model.Gateway;
import org.flowable.bpmn.model.ImplementationType;
import org.flowable.bpmn.model.InclusiveGateway;
import org.flowable.bpmn.model.ManualTask;
import org.flowable.bpmn.model.MultiInstanceLoopCharacteristics;
import org.flowable.bpmn.model.ParallelGateway;
import org.flowable.bpmn.model.Process;
import org.flowable.bpmn.model.SequenceFlow;
import org.flowable.bpmn.model.ServiceTask;
import org.flowable.bpmn.model.StartEvent;
import org.flowable.bpmn.model.SubProcess;
import org.flowable.bpmn.model.TerminateEventDefinition;
import org.jspecify.annotations.Nullable;

/**
 * Builds the process that Flowable runs from a checked flow. Users' XML is never deployed, so nothing in it that
 * Sluice does not know can run. The elements keep their ids; joins, round counters and dead ends are added.
 */
final class ExecutableModel {
    /** Followed by the id of the element that the added one serves. */
    static final String JOIN = FlowStructure.RESERVED + "join.";

    static final String NEXT_ROUND = FlowStructure.RESERVED + "round.";
    static final String NO_WAY_OUT = FlowStructure.RESERVED + "stuck.";

    private final FlowGraph graph;
    private final Process process = new Process();
    private final Map<String, FlowNode> nodes = new HashMap<>();
    private int addedArrows;

    private ExecutableModel(FlowGraph graph) {
        this.graph = graph;
    }

    static BpmnModel of(FlowGraph graph) {
        ExecutableModel builder = new ExecutableModel(graph);
        builder.process.setId(graph.flow().key());
        graph.inOrder().forEach(element -> builder.add(element.id(), builder.node(element), element));
        List<Flow.Arrow> arrows = graph.inOrder().stream()
                .flatMap(element -> graph.outgoing(element).stream())
                .toList();
        Map<String, Long> arriving = arrows.stream()
                .filter(arrow -> !graph.closesLoop(arrow))
                .collect(Collectors.groupingBy(Flow.Arrow::to, Collectors.counting()));
        arrows.forEach(arrow -> builder.draw(arrow, arriving.getOrDefault(arrow.to(), 0L) > 1));
        graph.inOrder().forEach(builder::setDefault);
        BpmnModel model = new BpmnModel();
        model.addProcess(builder.process);
        return model;
    }

    private FlowNode node(Element element) {
        FlowNode node;
        if (element.kind() instanceof Element.Step step) {
            node = task(step.type(), true);
        } else if (element.kind() instanceof Element.ErrorEnd end) {
            node = graph.catcher(element, end.code()).isPresent()
                    ? withError(new EndEvent(), end.code())
                    : task(DeadEnd.BEAN, true);
        } else if (element.kind() instanceof Element.ErrorBoundary boundary) {
            BoundaryEvent event = withError(new BoundaryEvent(), boundary.code());
            event.setAttachedToRef((Activity) nodes.get(boundary.attachedTo()));
            event.setAttachedToRefId(boundary.attachedTo());
            node = event;
        } else {
            node = control((Control) element.kind());
        }
        if (element.repeat() != null && node instanceof Activity activity) {
            activity.setLoopCharacteristics(loop(element.repeat()));
        }
        return node;
    }

    private static FlowNode control(Control kind) {
        return switch (kind) {
            case START -> new StartEvent();
            case END -> new EndEvent();
            case TERMINATE -> {
                EndEvent end = new EndEvent();
                end.addEventDefinition(new TerminateEventDefinition());
                yield end;
            }
            case EXCLUSIVE_GATEWAY -> new ExclusiveGateway();
            case PARALLEL_GATEWAY -> new ParallelGateway();
            case INCLUSIVE_GATEWAY -> new InclusiveGateway();
            case SUB_PROCESS -> new SubProcess();
            case MARKER -> new ManualTask();
        };
    }

    private static ServiceTask task(String bean, boolean waits) {
        ServiceTask task = new ServiceTask();
        task.setImplementationType(ImplementationType.IMPLEMENTATION_TYPE_DELEGATEEXPRESSION);
        task.setImplementation("${" + bean + "}");
        task.setTriggerable(waits);
        return task;
    }

    private static <T extends Event> T withError(T event, @Nullable String code) {
        ErrorEventDefinition error = new ErrorEventDefinition();
        error.setErrorCode(code == null ? null : errorCode(code));
        event.addEventDefinition(error);
        return event;
    }

    /** A user's code in a form that is a valid reference, and that Flowable cannot take for an expression. */
    static String errorCode(String code) {
        return "e" + HexFormat.of().formatHex(code.getBytes(StandardCharsets.UTF_8));
    }

    private static MultiInstanceLoopCharacteristics loop(Element.Repeat repeat) {
        MultiInstanceLoopCharacteristics loop = new MultiInstanceLoopCharacteristics();
        loop.setSequential(repeat.sequential());
        loop.setLoopCardinality(
                repeat.list() != null
                        ? FlowResolver.sizeOf(repeat.list())
                        : FlowResolver.value(requireNonNull(repeat.count())));
        loop.setCompletionCondition(repeat.until() == null ? null : FlowResolver.condition(repeat.until()));
        return loop;
    }

    private void draw(Flow.Arrow arrow, boolean oneOfSeveral) {
        Element target = graph.element(arrow.to());
        String to = target.id();
        FlowNode node = requireNonNull(nodes.get(to));
        if (graph.closesLoop(arrow)) {
            to = before(target, NEXT_ROUND, () -> task(Rounds.BEAN, false));
        } else if (oneOfSeveral
                && !(node instanceof Gateway)
                && !(node instanceof EndEvent)
                && !(target.kind() instanceof Element.ErrorEnd)) {
            // A parallel gateway would wait for ever for the branch that a choice did not take.
            to = before(target, JOIN, InclusiveGateway::new);
        }
        SequenceFlow flow = link(arrow.id(), arrow.from(), to, target);
        if (arrow.condition() != null && !arrow.id().equals(defaultOf(graph.element(arrow.from())))) {
            flow.setConditionExpression(FlowResolver.condition(arrow.condition()));
        }
    }

    /** The id of an added node that leads to the target. */
    private String before(Element target, String prefix, Supplier<FlowNode> node) {
        String id = prefix + target.id();
        if (!nodes.containsKey(id)) {
            add(id, node.get(), target);
            link(arrowId(), id, target.id(), target);
        }
        return id;
    }

    /** At a choice, the one arrow with no condition is the default wherever it stands in the file. */
    private @Nullable String defaultOf(Element element) {
        return element.defaultArrow() != null || element.kind() != Control.EXCLUSIVE_GATEWAY
                ? element.defaultArrow()
                : graph.outgoing(element).stream()
                        .filter(arrow -> arrow.condition() == null)
                        .map(Flow.Arrow::id)
                        .findFirst()
                        .orElse(null);
    }

    private void setDefault(Element element) {
        List<Flow.Arrow> out = graph.outgoing(element);
        String arrow = defaultOf(element);
        if (arrow == null && !out.isEmpty() && out.stream().allMatch(each -> each.condition() != null)) {
            add(NO_WAY_OUT + element.id(), task(DeadEnd.BEAN, true), element);
            SequenceFlow otherwise = link(arrowId(), element.id(), NO_WAY_OUT + element.id(), element);
            arrow = otherwise.getId();
            if (nodes.get(element.id()) instanceof Event) {
                // An event has no default arrow.
                otherwise.setConditionExpression(FlowResolver.condition(
                        out.stream().map(each -> "!(" + each.condition() + ")").collect(joining(" && "))));
            }
        }
        FlowNode node = nodes.get(element.id());
        if (node instanceof Gateway gateway) {
            gateway.setDefaultFlow(arrow);
        } else if (node instanceof Activity activity) {
            activity.setDefaultFlow(arrow);
        }
    }

    private String arrowId() {
        return FlowStructure.RESERVED + "arrow." + ++addedArrows;
    }

    private SequenceFlow link(String id, String from, String to, Element beside) {
        SequenceFlow flow = new SequenceFlow(from, to);
        flow.setId(id);
        scopeOf(beside).addFlowElement(flow);
        return flow;
    }

    private void add(String id, FlowNode node, Element beside) {
        node.setId(id);
        nodes.put(id, node);
        scopeOf(beside).addFlowElement(node);
    }

    private FlowElementsContainer scopeOf(Element element) {
        return element.parent() == null ? process : (SubProcess) requireNonNull(nodes.get(element.parent()));
    }
}
