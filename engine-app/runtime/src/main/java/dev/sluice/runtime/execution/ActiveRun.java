package dev.sluice.runtime.execution;

import dev.sluice.runtime.Progress;
import dev.sluice.runtime.Run;
import dev.sluice.runtime.program.Program;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A run that this process is working on. */
public final class ActiveRun {
    private final String id;
    private final Program program;
    private final Progress progress;
    private final CompletableFuture<Run> ended = new CompletableFuture<>();
    private final Set<String> stagingOn = new HashSet<>();

    /** By the id of Flowable's job. */
    private final Map<String, StepWork> working = new ConcurrentHashMap<>();

    private volatile boolean cancelled;

    public ActiveRun(String id, Program program, Progress progress) {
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

    /** Runs the action the first time that the run stages on a connection. */
    synchronized void firstStagingOn(String connection, Runnable action) {
        if (stagingOn.add(connection)) {
            action.run();
        }
    }
}
