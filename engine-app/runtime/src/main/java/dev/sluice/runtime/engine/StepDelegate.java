package dev.sluice.runtime.engine;

import dev.sluice.planner.Fusing;
import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.FlowGraph;
import dev.sluice.runtime.InvalidFlow;
import dev.sluice.runtime.Problem;
import dev.sluice.runtime.Status;
import dev.sluice.runtime.execution.ActiveRun;
import dev.sluice.runtime.history.Activation;
import dev.sluice.runtime.history.ActivationMapper;
import dev.sluice.runtime.program.Program;
import dev.sluice.runtime.program.Wiring;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.steps.Origin;
import dev.sluice.steps.StepType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.JavaDelegate;
import org.flowable.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.flowable.engine.impl.delegate.TriggerableJavaDelegate;
import org.flowable.engine.impl.persistence.entity.ExecutionEntity;
import org.flowable.engine.impl.util.CommandContextUtil;
import org.flowable.engine.impl.util.JobUtil;
import org.flowable.job.service.JobService;
import org.flowable.job.service.impl.persistence.entity.JobEntity;

/**
 * The delegate of one step type. In the engine's transaction it only records the activation. A step that is fused
 * then lets its token go; any other gets a job, and the token waits for that.
 */
final class StepDelegate implements JavaDelegate, TriggerableJavaDelegate {
    private final StepType type;
    private final ActiveRuns runs;
    private final String jobCategory;

    StepDelegate(StepType type, ActiveRuns runs, String jobCategory) {
        this.type = type;
        this.runs = runs;
        this.jobCategory = jobCategory;
    }

    @Override
    public void execute(DelegateExecution token) {
        ActiveRun run = runs.of(token);
        Program program = run.program();
        Element step = program.graph().element(token.getCurrentActivityId());
        ActivationMapper activations = runs.tables().activations();
        Map<String, List<String>> inputs = new TreeMap<>();
        program.links(step).forEach((setting, link) -> inputs.put(setting, input(run, step, link, token, activations)));
        Origin origin = run.settled(step).orElse(null);
        boolean fused = origin != null
                || (type instanceof StepType.Shaping && program.fusing().of(step) == Fusing.Handling.FUSE);
        Activation activation = Activation.started(
                run.id(),
                activations.nextSeq(run.id()),
                step,
                Rounds.key(program.graph(), step, token, loop -> true),
                inputs,
                Rounds.variables(program, token),
                fused,
                origin);
        activations.add(activation);
        if (fused) {
            CommandContextUtil.getAgenda().planTriggerExecutionOperation((ExecutionEntity) token);
        } else {
            createJob((ExecutionEntity) token, activation);
        }
    }

    /** The job is not exclusive, so that parallel branches overlap. */
    private void createJob(ExecutionEntity token, Activation activation) {
        ProcessEngineConfigurationImpl engine = CommandContextUtil.getProcessEngineConfiguration();
        JobEntity job = JobUtil.createJob(token, StepJobs.TYPE, engine);
        job.setJobHandlerConfiguration(activation.id());
        job.setCategory(jobCategory);
        JobService jobs = engine.getJobServiceConfiguration().getJobService();
        jobs.createAsyncJob(job, false);
        jobs.scheduleAsyncJob(job);
    }

    /** From each branch of the link, the steps that this round passed last. */
    private static List<String> input(
            ActiveRun run, Element step, Wiring.Link link, DelegateExecution token, ActivationMapper activations) {
        FlowGraph graph = run.program().graph();
        List<String> ownLoops = graph.loopsAround(step);
        boolean allCount = link.contested().stream().anyMatch(join -> JoinBehavior.merged(join, token));
        List<String> inputs = new ArrayList<>();
        for (List<Element> branch : link.branches()) {
            Map<Element, String> ran = new LinkedHashMap<>();
            for (Element candidate : branch) {
                String round =
                        Rounds.key(graph, candidate, token, loop -> branch.size() > 1 || ownLoops.contains(loop));
                Activation latest = activations.latest(run.id(), candidate.id(), round);
                if (latest != null && latest.status() == Status.SUCCEEDED) {
                    ran.put(candidate, latest.id());
                }
            }
            ran.keySet().stream()
                    .filter(one -> allCount || ran.keySet().stream().noneMatch(other -> graph.precedes(one, other)))
                    .map(ran::get)
                    .forEach(inputs::add);
        }
        String names = Names.list(link.candidates().stream().map(Element::name).toList());
        if (inputs.isEmpty()) {
            throw unreadable(
                    run,
                    step,
                    "it reads " + names
                            + ", which yielded no rows on the way that this run took. Give that way a source of its own.");
        } else if (inputs.size() > 1 && !link.many()) {
            throw unreadable(
                    run,
                    step,
                    "rows arrive from several of " + names
                            + " at once. Make the conditions before them exclude each other, or name one in the setting input.");
        }
        return inputs;
    }

    private static InvalidFlow unreadable(ActiveRun run, Element step, String message) {
        return new InvalidFlow(List.of(Problem.at(run.program().file(), step, SluiceException.invalid(message))));
    }

    @Override
    public void trigger(TriggerableJavaDelegate.Context context) {
        // The job has recorded its own result, and the token just leaves.
    }
}
