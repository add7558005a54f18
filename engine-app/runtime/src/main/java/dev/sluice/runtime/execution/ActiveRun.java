package dev.sluice.runtime.execution;

import dev.sluice.planner.flow.Element;
import dev.sluice.runtime.Progress;
import dev.sluice.runtime.Run;
import dev.sluice.runtime.program.Program;
import dev.sluice.steps.Origin;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A run that this process is working on. */
public final class ActiveRun {
    private final String id;
    private final Program program;
    private final Map<String, Origin> settled;
    private final Progress progress;
    private final CompletableFuture<Run> ended = new CompletableFuture<>();
    private final Set<String> stagingOn = new HashSet<>();

    /** By the id of Flowable's job. */
    private final Map<String, StepWork> working = new ConcurrentHashMap<>();

    private volatile boolean cancelled;

    /** @param settled where the rows of some sources are, as the check before the run found */
    public ActiveRun(String id, Program program, Map<String, Origin> settled, Progress progress) {
        this.settled = settled;
        this.id = id;
        this.program = program;
        this.progress = progress;
    }

    public String id() {
        return id;
    }

    public Program program() {
        return program;
    }

    /** The rows of a source that has nothing left to look up. */
    public Optional<Origin> settled(Element step) {
        return Optional.ofNullable(settled.get(step.id()));
    }

    public Progress progress() {
        return progress;
    }

    public CompletableFuture<Run> ended() {
        return ended;
    }

    public Map<String, StepWork> working() {
        return working;
    }

    public boolean isCancelled() {
        return cancelled;
    }

    public void cancel() {
        cancelled = true;
        working.values().forEach(StepWork::cancel);
    }

    synchronized boolean hasStaging() {
        return !stagingOn.isEmpty();
    }

    /** Runs the action the first time that the run stages on a connection. */
    synchronized void firstStagingOn(String connection, Runnable action) {
        if (stagingOn.add(connection)) {
            action.run();
        }
    }
}
