package dev.sluice.runtime.engine;

import static java.util.stream.Collectors.joining;

import dev.sluice.runtime.Run;
import dev.sluice.runtime.Status;
import dev.sluice.runtime.execution.ActiveRun;
import dev.sluice.runtime.execution.StagingSweep;
import dev.sluice.runtime.execution.StepWork;
import dev.sluice.runtime.history.History;
import dev.sluice.runtime.history.RunMapper;
import dev.sluice.runtime.history.RunRow;
import dev.sluice.runtime.history.StateStore;
import dev.sluice.runtime.history.StoredJson;
import dev.sluice.runtime.program.Program;
import dev.sluice.steps.Workspace;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.flowable.engine.ManagementService;
import org.flowable.engine.ProcessEngine;
import org.flowable.job.api.Job;
import org.flowable.job.api.JobInfo;
import org.flowable.job.service.JobServiceConfiguration;
import org.flowable.job.service.impl.asyncexecutor.ExecuteAsyncRunnable;
import org.flowable.job.service.impl.asyncexecutor.JobExecutionObservationProvider;
import org.slf4j.LoggerFactory;

/** Starts runs on Flowable, and ends each once none of its tokens can move. */
public final class Engine implements AutoCloseable {
    private static final int HEARTBEAT_SECONDS = 3;
    private static final int CANCEL_WAIT_SECONDS = 10;
    private static final int CANCEL_PAUSE_MILLIS = 250;

    private final History history;
    private final StateStore state;
    private final ActiveRuns runs;
    private final StagingSweep sweep;
    private final ProcessEngine flowable;
    private final ScheduledExecutorService heartbeat = Executors.newSingleThreadScheduledExecutor();

    @SuppressWarnings("FutureReturnValueIgnored") // The heartbeat ends with its executor.
    public Engine(History history, Workspace workspace) {
        this.history = history;
        this.state = history.state();
        this.runs = new ActiveRuns(state);
        this.sweep = new StagingSweep(state, workspace);
        StepJobs jobs = new StepJobs(
                runs, state, workspace, "pid " + ProcessHandle.current().pid());
        this.flowable = state.read(session -> {
            session.runs().lockAll();
            boolean tablesMade = ProcessEngine.VERSION.equals(session.runs().flowableVersion());
            session.runs().setFlowableVersion(ProcessEngine.VERSION);
            return EngineFactory.build(
                    state.dataSource(), tablesMade, runs, jobs, (job, config) -> () -> work(job, config));
        });
        state.markComplete();
        heartbeat.scheduleWithFixedDelay(
                this::repeatCancels, CANCEL_PAUSE_MILLIS, CANCEL_PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        heartbeat.scheduleWithFixedDelay(this::beat, HEARTBEAT_SECONDS, HEARTBEAT_SECONDS, TimeUnit.SECONDS);
    }

    /** Runs a flow, and returns when it has ended. */
    public Run run(ActiveRun run, byte[] bpmn, String startedBy) {
        Program program = run.program();
        sweep.leftovers(run.progress()::say);
        RunMapper.Version version = versionOf(program, bpmn);
        state.write(session -> session.runs()
                .add(new RunRow(
                        run.id(),
                        program.graph().flow().key(),
                        version.version(),
                        program.file(),
                        Status.RUNNING,
                        startedBy,
                        Instant.now(),
                        null,
                        StoredJson.writeValues(program.parameters().values()),
                        null)));
        runs.byId().put(run.id(), run);
        try {
            flowable.getRuntimeService()
                    .createProcessInstanceBuilder()
                    .processDefinitionId(version.definitionId())
                    .predefineProcessInstanceId(run.id())
                    .start();
        } catch (RuntimeException e) {
            state.write(session -> session.runs().blame(run.id(), StepJobs.explain(run, e)));
        }
        settle(run);
        return run.ended().join();
    }

    /** The flow's latest version if the file is unchanged, or else a new one. */
    private RunMapper.Version versionOf(Program program, byte[] bpmn) {
        String flow = program.graph().flow().key();
        String checksum = checksum(bpmn);
        return state.read(session -> {
            session.runs().lockAll();
            RunMapper.Version latest = session.runs().latestVersion(flow);
            if (latest != null && latest.checksum().equals(checksum)) {
                return latest;
            }
            String deployment = flowable.getRepositoryService()
                    .createDeployment()
                    .addBpmnModel("flow.bpmn", ExecutableModel.of(program.graph()))
                    .disableSchemaValidation()
                    .disableBpmnValidation()
                    .deploy()
                    .getId();
            String definition = flowable.getRepositoryService()
                    .createProcessDefinitionQuery()
                    .deploymentId(deployment)
                    .singleResult()
                    .getId();
            RunMapper.Version version =
                    new RunMapper.Version(latest == null ? 1 : latest.version() + 1, checksum, definition);
            session.runs().addVersion(flow, version, bpmn);
            return version;
        });
    }

    private static String checksum(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private void work(JobInfo job, JobServiceConfiguration config) {
        Job step = (Job) job;
        ActiveRun run = runs.byId().get(step.getProcessInstanceId());
        if (run == null) {
            return;
        }
        try (StepWork work =
                new StepWork(run.program().graph().element(step.getElementId()).name(), run.progress())) {
            run.working().put(job.getId(), work);
            if (!run.isCancelled() && isWanted(job.getId())) {
                new ExecuteAsyncRunnable(
                                job, config, config.getJobEntityManager(), null, JobExecutionObservationProvider.NOOP)
                        .run();
            }
        } catch (RuntimeException e) {
            run.ended().completeExceptionally(e);
        } finally {
            run.working().remove(job.getId());
        }
        settle(run);
    }

    /** A terminate event or a caught error takes other tokens away, with their jobs. */
    private boolean isWanted(String job) {
        return flowable.getManagementService().createJobQuery().jobId(job).count() > 0;
    }

    private void settle(ActiveRun run) {
        try {
            synchronized (run) {
                // Flowable leaves the SQL of a removed job running.
                run.working().forEach((job, work) -> {
                    if (!isWanted(job)) {
                        work.cancel();
                    }
                });
                if (!run.ended().isDone()
                        && (run.isCancelled() || !hasJobs(run))
                        && run.working().isEmpty()) {
                    end(run);
                }
            }
        } catch (RuntimeException e) {
            run.ended().completeExceptionally(e);
        }
    }

    /** A job becomes a timer under the run's lock, and a timer a job at any moment, so timers are counted first. */
    private boolean hasJobs(ActiveRun run) {
        ManagementService jobs = flowable.getManagementService();
        return jobs.createTimerJobQuery().processInstanceId(run.id()).count() > 0
                || jobs.createJobQuery().processInstanceId(run.id()).count() > 0;
    }

    private void end(ActiveRun run) {
        boolean open = flowable.getRuntimeService()
                        .createProcessInstanceQuery()
                        .processInstanceId(run.id())
                        .count()
                > 0;
        String error = state.read(session -> session.runs().byId(run.id())).error();
        if (open && error == null) {
            error = run.program().file()
                    + ": a parallel gateway waits for a branch that did not run. After a choice, join with an exclusive gateway, or with none.";
        }
        Status status = error == null ? Status.SUCCEEDED : run.isCancelled() ? Status.CANCELLED : Status.FAILED;
        if (status == Status.CANCELLED && open) {
            flowable.getRuntimeService().deleteProcessInstance(run.id(), "cancelled");
        }
        List<String> kept = sweep.sweep(run.id(), status == Status.SUCCEEDED);
        String told = Stream.concat(
                        Stream.ofNullable(status == Status.CANCELLED ? "the run was cancelled." : error), kept.stream())
                .collect(joining("\n"));
        state.write(session -> {
            session.activations().endOpen(run.id(), Status.CANCELLED, null);
            session.runs().end(run.id(), status, Instant.now(), told.isEmpty() ? null : told);
        });
        runs.byId().remove(run.id());
        run.ended().complete(history.byId(run.id()));
    }

    private void repeatCancels() {
        runs.byId()
                .values()
                .forEach(run -> run.working().values().stream()
                        .filter(StepWork::isCancelled)
                        .forEach(StepWork::cancel));
    }

    private void beat() {
        try {
            runs.byId()
                    .keySet()
                    .forEach(id -> state.write(session -> session.runs().heartbeat(id)));
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(Engine.class).warn("A heartbeat was lost", e);
        }
    }

    /** Cancels the runs that are still going, and waits a while for their SQL to stop. */
    @Override
    public void close() {
        for (ActiveRun run : runs.byId().values()) {
            run.cancel();
            settle(run);
            run.ended()
                    .handle((ended, failure) -> true)
                    .completeOnTimeout(false, CANCEL_WAIT_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
        heartbeat.shutdown();
        flowable.close();
    }
}
