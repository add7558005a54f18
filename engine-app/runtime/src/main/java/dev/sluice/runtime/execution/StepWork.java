package dev.sluice.runtime.execution;

import dev.sluice.connectors.Work;
import dev.sluice.runtime.Progress;
import dev.sluice.sql.SluiceException;
import dev.sluice.steps.Location;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One piece of work as connectors see it: it gathers their SQL and notes, passes on progress, and can be cancelled. */
public final class StepWork implements Work, AutoCloseable {
    private final Progress progress;
    private final List<String> statements = new CopyOnWriteArrayList<>();
    private final Set<String> notes = Collections.synchronizedSet(new LinkedHashSet<>());
    private final List<Runnable> cancels = new CopyOnWriteArrayList<>();
    private Consumer<Location> beforeRemoving = table -> {};
    private volatile boolean cancelled;

    public StepWork(String name, Progress progress) {
        this.progress = progress;
        progress.started(this, name);
    }

    @Override
    public void sending(String sql) {
        stopIfCancelled();
        statements.add(sql);
    }

    @Override
    public void moved(long rows) {
        stopIfCancelled();
        progress.moved(this, rows);
    }

    @Override
    public void removing(String connection, @Nullable String table) {
        beforeRemoving.accept(new Location(connection, table));
    }

    void beforeRemoving(Consumer<Location> action) {
        beforeRemoving = action;
    }

    /** How many statements have been sent. */
    public int sent() {
        return statements.size();
    }

    @Override
    public void note(String message) {
        notes.add(message);
    }

    @Override
    public Registration onCancel(Runnable action) {
        cancels.add(action);
        return () -> cancels.remove(action);
    }

    /** May be repeated, since a database ignores a cancel that comes just before its statement. */
    public void cancel() {
        cancelled = true;
        cancels.forEach(Runnable::run);
    }

    public boolean isCancelled() {
        return cancelled;
    }

    private void stopIfCancelled() {
        if (cancelled) {
            throw new SluiceException(SluiceException.Code.CANCELLED, "cancelled.", null);
        }
    }

    @Nullable
    String sql() {
        return statements.isEmpty() ? null : String.join(";\n\n", statements);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    @Override
    public void close() {
        progress.ended(this);
    }
}
