package dev.sluice.runtime.execution;

import dev.sluice.connectors.database.Database;
import dev.sluice.planner.Computation;
import dev.sluice.planner.Fusing;
import dev.sluice.planner.Plan;
import dev.sluice.planner.StepFailure;
import dev.sluice.planner.flow.Element;
import dev.sluice.runtime.Problem;
import dev.sluice.runtime.Status;
import dev.sluice.runtime.history.Activation;
import dev.sluice.runtime.history.ActivationMapper;
import dev.sluice.runtime.history.ActivationMapper.Attempt;
import dev.sluice.runtime.history.ActivationMapper.Result;
import dev.sluice.runtime.history.Effects;
import dev.sluice.runtime.history.StateStore;
import dev.sluice.runtime.history.StoredJson;
import dev.sluice.runtime.program.Program;
import dev.sluice.runtime.program.RetryPolicy;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import dev.sluice.steps.Examination;
import dev.sluice.steps.Findings;
import dev.sluice.steps.Location;
import dev.sluice.steps.Origin;
import dev.sluice.steps.Outcome;
import dev.sluice.steps.Performance;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One attempt at a step that runs as a job: it does the work outside any engine transaction, and records it. */
public final class StepAttempt {
    /** What the engine is to do with the step's token. */
    public sealed interface Verdict {
        record Proceed() implements Verdict {}

        record Retry(Duration pause) implements Verdict {}

        /** @param caughtAs the BPMN error for which a boundary event takes the token, if one does */
        record Fail(String error, @Nullable String caughtAs) implements Verdict {}
    }

    private final ActiveRun run;
    private final Program program;
    private final StateStore state;
    private final Activation activation;
    private final Element step;
    private final StepWork work;
    private final Attempt attempt;
    private Map<String, Activation> earlier = Map.of();

    /** The effects, with the findings, of a check that failed. */
    private @Nullable String brokenRules;

    public StepAttempt(ActiveRun run, StateStore state, Activation activation, StepWork work, String node) {
        this.run = run;
        this.program = run.program();
        this.state = state;
        this.activation = activation;
        this.step = program.graph().element(activation.stepId());
        this.work = work;
        this.attempt = new Attempt(activation.id(), activation.attempts() + 1, node, Instant.now(), null, null, null);
    }

    public Verdict run(Workspace workspace) {
        state.write(session -> {
            session.activations().running(attempt);
            session.activations().addAttempt(attempt);
        });
        work.beforeRemoving(this::recordRemoval);
        Performance done;
        try {
            done = perform(workspace);
        } catch (StepFailure e) {
            return failed(earlier.getOrDefault(e.owner(), activation), e.failure());
        } catch (SluiceException e) {
            return failed(activation, e);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            String message = "Sluice itself failed here: " + e + ". Run it with --debug, and report what that prints.";
            return failed(activation, new SluiceException(SluiceException.Code.FAILED, message, e));
        }
        Examination examination = done.examination();
        if (examination != null && examination.failure() != null) {
            brokenRules = StoredJson.write(effects(done));
            return failed(activation, SluiceException.data(examination.failure()));
        }
        succeeded(done);
        return new Verdict.Proceed();
    }

    private Performance perform(Workspace workspace) {
        Plan plan = new Plan();
        try (Computation computation =
                new Computation(plan, activation.id(), workspace, database -> stagingOn(database, workspace), work)) {
            StepContext.Surroundings around =
                    new StepContext.Surroundings(plan, workspace, computation, work, Failing::now);
            Replanning replanning =
                    state.read(session -> new Replanning(program, activation, session.activations()::byId, around));
            earlier = replanning.earlier();
            replanning.planEarlier();
            Fusing fusing = program.fusing();
            return Performance.of(
                    program.type(step), replanning.contextOf(activation), fusing.of(step), fusing.isRead(step));
        }
    }

    /** The local DuckDB ends with the process, and needs no sweeping. */
    private void stagingOn(Database database, Workspace workspace) {
        if (!database.equals(workspace.localEngine(null))) {
            run.firstStagingOn(
                    database.name(),
                    () -> state.write(session -> session.runs().addStaging(run.id(), database.name())));
        }
    }

    /** If the process dies before the step ends, this tells the sweep which staging may be the only copy of its rows. */
    private void recordRemoval(Location table) {
        if (run.hasStaging()) {
            String effects = StoredJson.write(new Effects(List.of(), table, true, List.of(), null));
            state.write(session -> session.activations()
                    .finish(activation.id(), new Result(Status.RUNNING, null, null, effects, null, null, null)));
        }
    }

    private Effects effects(Performance done) {
        List<Location> read = new ArrayList<>(Stream.ofNullable(done.read()).toList());
        earlier.values()
                .forEach(input -> input.readOrigin().map(Origin::location).ifPresent(read::add));
        Outcome.Change change = done.change();
        Findings findings =
                done.examination() == null ? null : done.examination().findings();
        return new Effects(
                read,
                change == null ? null : change.location(),
                change != null && change.removes(),
                work.notes(),
                findings);
    }

    private void succeeded(Performance done) {
        Effects effects = effects(done);
        String origin = done.origin() == null ? null : StoredJson.write(done.origin());
        state.write(session -> {
            ActivationMapper activations = session.activations();
            activations.finishAttempt(ended(null));
            activations.finish(
                    activation.id(),
                    new Result(
                            Status.SUCCEEDED,
                            Instant.now(),
                            origin,
                            StoredJson.write(effects),
                            done.rows(),
                            work.sql(),
                            null));
            earlier.values().stream()
                    .filter(input -> input.rowCount() == null)
                    .forEach(input -> activations.fuse(input.id(), step.id()));
        });
    }

    private Verdict failed(Activation culprit, SluiceException failure) {
        LoggerFactory.getLogger(StepAttempt.class).warn("Step {} failed", step.id(), failure);
        Element blamed = program.graph().element(culprit.stepId());
        String error = Problem.at(program.file(), blamed, failure).toString();
        if (work.isCancelled()) {
            record(Result.of(Status.CANCELLED, work.sql(), null), "cancelled", activations -> {});
            return new Verdict.Fail("the run was cancelled.", null);
        }
        Optional<Duration> pause = RetryPolicy.of(
                        step.step().retries(), program.parameters().with(activation.readVariables()))
                .pauseAfter(attempt.attempt(), failure);
        if (pause.isPresent()) {
            record(Result.of(Status.WAITING, work.sql(), error), error, activations -> {});
            run.progress()
                    .say(error + " Trying again in " + Values.text(pause.get().toMillis() / 1000.0) + " s.");
            return new Verdict.Retry(pause.get());
        }
        if (culprit.equals(activation)) {
            record(
                    new Result(Status.FAILED, Instant.now(), null, brokenRules, null, work.sql(), error),
                    error,
                    activations -> {});
        } else {
            record(
                    Result.of(Status.CANCELLED, work.sql(), null),
                    error,
                    activations -> blame(culprit, error, failure, activations));
        }
        String code = brokenRules == null ? Fusing.STEP_FAILED : Fusing.CHECK_FAILED;
        return new Verdict.Fail(error, program.graph().catcher(blamed, code).isPresent() ? code : null);
    }

    /** Had each step run by itself, the culprit would have failed, and those that read it would not have run. */
    private void blame(Activation culprit, String error, SluiceException failure, ActivationMapper activations) {
        activations.finish(culprit.id(), Result.of(Status.FAILED, failure.sql(), error));
        Set<String> spoiled = new HashSet<>(Set.of(culprit.id()));
        for (Activation later : earlier.values()) {
            if (later.inputIds().stream().anyMatch(spoiled::contains)) {
                spoiled.add(later.id());
                activations.finish(later.id(), Result.of(Status.CANCELLED, null, null));
            }
        }
    }

    private void record(Result result, String error, Consumer<ActivationMapper> more) {
        state.write(session -> {
            session.activations().finishAttempt(ended(error));
            session.activations().finish(activation.id(), result);
            more.accept(session.activations());
        });
    }

    private Attempt ended(@Nullable String error) {
        return new Attempt(
                attempt.activationId(),
                attempt.attempt(),
                attempt.node(),
                attempt.startedAt(),
                Instant.now(),
                work.sql(),
                error);
    }
}
