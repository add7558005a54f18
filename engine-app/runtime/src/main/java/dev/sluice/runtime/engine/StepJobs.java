package dev.sluice.runtime.engine;

import static java.util.Objects.requireNonNull;

import dev.sluice.runtime.InvalidFlow;
import dev.sluice.runtime.Status;
import dev.sluice.runtime.execution.ActiveRun;
import dev.sluice.runtime.execution.StepAttempt;
import dev.sluice.runtime.execution.StepAttempt.Verdict;
import dev.sluice.runtime.history.Activation;
import dev.sluice.runtime.history.RunMapper;
import dev.sluice.runtime.history.StateStore;
import dev.sluice.runtime.program.RunParameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.steps.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.flowable.common.engine.api.FlowableOptimisticLockingException;
import org.flowable.common.engine.impl.interceptor.Command;
import org.flowable.common.engine.impl.interceptor.CommandContext;
import org.flowable.engine.impl.bpmn.helper.ErrorPropagation;
import org.flowable.engine.impl.persistence.entity.ExecutionEntity;
import org.flowable.engine.impl.util.CommandContextUtil;
import org.flowable.job.service.JobServiceConfiguration;
import org.flowable.job.service.impl.asyncexecutor.FailedJobCommandFactory;
import org.flowable.job.service.impl.nontx.NonTransactionalJobHandler;
import org.flowable.job.service.impl.persistence.entity.JobEntity;

/**
 * Runs steps as jobs that hold no engine transaction while they work, and moves their tokens afterwards. A job that
 * is to be tried again becomes a timer, and one that has failed for good a dead letter.
 */
final class StepJobs implements NonTransactionalJobHandler<Verdict>, FailedJobCommandFactory {
    static final String TYPE = "sluice-step";

    /** Takes a verdict to the command that Flowable runs for a failed job. */
    private static final class Halt extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Verdict verdict;

        Halt(Verdict verdict) {
            super(verdict.toString(), null, false, false);
            this.verdict = verdict;
        }
    }

    private final ActiveRuns runs;
    private final StateStore state;
    private final Workspace workspace;
    private final String node;

    StepJobs(ActiveRuns runs, StateStore state, Workspace workspace, String node) {
        this.runs = runs;
        this.state = state;
        this.workspace = workspace;
        this.node = node;
    }

    @Override
    public String getType() {
        return TYPE;
    }

    @Override
    public Verdict executeNonTransactionally(JobEntity job, String activationId) {
        ActiveRun run = requireNonNull(runs.byId().get(job.getProcessInstanceId()));
        Activation activation = state.read(session -> session.activations().byId(activationId));
        // A job runs at least once: the step may be done, and only the move of its token lost.
        Verdict verdict = activation.status() == Status.SUCCEEDED
                ? new Verdict.Proceed()
                : new StepAttempt(
                                run,
                                state,
                                activation,
                                requireNonNull(run.working().get(job.getId())),
                                node)
                        .run(workspace);
        if (verdict instanceof Verdict.Retry || (verdict instanceof Verdict.Fail fail && fail.caughtAs() == null)) {
            throw new Halt(verdict);
        }
        return verdict;
    }

    @Override
    public void afterExecute(JobEntity job, String activationId, Verdict verdict, CommandContext context) {
        runs.tables().runs().lock(job.getProcessInstanceId());
        ExecutionEntity token =
                CommandContextUtil.getExecutionEntityManager(context).findById(job.getExecutionId());
        if (token == null) {
            return;
        }
        token.setActive(true);
        if (verdict instanceof Verdict.Fail fail) {
            token.setVariable(RunParameters.ERROR, fail.error());
            ErrorPropagation.propagateError(ExecutableModel.errorCode(requireNonNull(fail.caughtAs())), token);
        } else {
            CommandContextUtil.getAgenda(context).planTriggerExecutionOperation(token);
        }
    }

    @Override
    public Command<Object> getCommand(String jobId, Throwable exception) {
        return context -> {
            JobServiceConfiguration jobs =
                    CommandContextUtil.getProcessEngineConfiguration(context).getJobServiceConfiguration();
            JobEntity job = jobs.getJobService().findJobById(jobId);
            if (job != null) {
                halt(job, exception, jobs);
            }
            return jobId;
        };
    }

    private void halt(JobEntity job, Throwable exception, JobServiceConfiguration jobs) {
        RunMapper table = runs.tables().runs();
        table.lock(job.getProcessInstanceId());
        Verdict verdict = exception instanceof Halt halt
                ? halt.verdict
                : exception instanceof FlowableOptimisticLockingException
                        ? new Verdict.Retry(Duration.ZERO)
                        : new Verdict.Fail(
                                explain(requireNonNull(runs.byId().get(job.getProcessInstanceId())), exception), null);
        if (verdict instanceof Verdict.Retry retry) {
            jobs.getTimerJobService()
                    .moveJobToTimerJob(job)
                    .setDuedate(Date.from(Instant.now().plus(retry.pause())));
        } else {
            jobs.getJobService().moveJobToDeadLetterJob(job);
            table.blame(job.getProcessInstanceId(), ((Verdict.Fail) verdict).error());
        }
    }

    /** Why the engine could not move a token. */
    static String explain(ActiveRun run, Throwable exception) {
        Throwable cause = exception;
        while (cause.getCause() != null && !(cause instanceof SluiceException)) {
            cause = cause.getCause();
        }
        if (cause instanceof InvalidFlow) {
            return String.valueOf(cause.getMessage());
        }
        String what = cause instanceof SluiceException ? "" : "the flow could not go on: ";
        return run.program().file() + ": " + what + cause.getMessage();
    }
}
