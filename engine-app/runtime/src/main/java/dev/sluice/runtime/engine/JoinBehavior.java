package dev.sluice.runtime.engine;

import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.FlowGraph;
import dev.sluice.runtime.bpmn.FlowStructure;
import dev.sluice.runtime.program.Program;
import java.util.List;
import org.flowable.bpmn.model.FlowElement;
import org.flowable.bpmn.model.SequenceFlow;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.impl.bpmn.behavior.InclusiveGatewayActivityBehavior;
import org.flowable.engine.impl.persistence.entity.ExecutionEntity;
import org.flowable.engine.impl.persistence.entity.ExecutionEntityManager;
import org.flowable.engine.impl.util.CommandContextUtil;

/**
 * An inclusive join that waits only for tokens of the current round. Flowable's own also waits for any token that
 * could come round a loop, so two joins on parallel branches of one loop wait for each other for ever.
 */
final class JoinBehavior extends InclusiveGatewayActivityBehavior {
    private static final long serialVersionUID = 1L;

    private final transient ActiveRuns runs;

    JoinBehavior(ActiveRuns runs) {
        this.runs = runs;
    }

    @Override
    protected void executeInclusiveGatewayLogic(ExecutionEntity token, boolean inactiveCheck) {
        lockFirstParentScope(token);
        ExecutionEntityManager executions = CommandContextUtil.getExecutionEntityManager();
        List<ExecutionEntity> others =
                executions.findChildExecutionsByProcessInstanceId(token.getProcessInstanceId()).stream()
                        .filter(other -> !other.isEnded()
                                && other.getParentId().equals(token.getParentId())
                                && !other.getId().equals(token.getId()))
                        .toList();
        if (!inactiveCheck) {
            CommandContextUtil.getActivityInstanceEntityManager().recordActivityEnd(token, null);
        }
        if (token.isActive() || others.stream().anyMatch(other -> mayArrive(other, token))) {
            return;
        }
        List<ExecutionEntity> met = others.stream()
                .filter(other -> other.getActivityId().equals(token.getActivityId()))
                .toList();
        met.forEach(other -> executions.deleteExecutionAndRelatedData(other, null, false));
        Program program = runs.of(token).program();
        Element join = served(token.getActivityId(), program.graph());
        if (program.isContested(join)) {
            token.getParent().setVariableLocal(ExecutableModel.JOIN + join.id(), !met.isEmpty());
        }
        token.setActive(true);
        CommandContextUtil.getAgenda().planTakeOutgoingSequenceFlowsOperation(token, true);
    }

    /** Whether several tokens met the last time that a contested join let one through. */
    static boolean merged(Element join, DelegateExecution token) {
        return token.getVariable(ExecutableModel.JOIN + join.id()) instanceof Boolean several && several;
    }

    private boolean mayArrive(ExecutionEntity other, DelegateExecution token) {
        String join = token.getCurrentActivityId();
        FlowElement at = other.getCurrentFlowElement();
        if (at.getId().equals(join)) {
            return other.isActive();
        }
        String from = at instanceof SequenceFlow arrow ? arrow.getTargetRef() : at.getId();
        FlowGraph graph = runs.of(token).program().graph();
        Element target = served(join, graph);
        Element source = served(from, graph);
        // A token on the way from the join to its element has passed it.
        return from.equals(join) || (!source.equals(target) && graph.leadsInRound(source, target));
    }

    /** The flow's own element that a node is, or was added for. */
    private static Element served(String id, FlowGraph graph) {
        return graph.element(
                id.startsWith(FlowStructure.RESERVED)
                        ? id.substring(id.indexOf('.', FlowStructure.RESERVED.length()) + 1)
                        : id);
    }
}
