package dev.sluice.cli;

import static java.util.stream.Collectors.joining;

import dev.sluice.runtime.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Shows work that has taken more than a moment: on a terminal as one line that is drawn over, else now and then. */
final class ProgressLine implements Progress, AutoCloseable {
    private static final int TICK_MILLIS = 250;
    private static final int TICKS_BETWEEN_LINES = 20;
    private static final int WIDEST = 78;
    private static final Duration MOMENT = Duration.ofSeconds(1);

    private record Task(String name, Instant since, AtomicLong rows) {}

    private final Terminal terminal;
    private final Map<Object, Task> tasks = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private int ticks;
    private boolean drawn;

    @SuppressWarnings("FutureReturnValueIgnored") // The ticks end with their executor.
    ProgressLine(Terminal terminal) {
        this.terminal = terminal;
        timer.scheduleAtFixedRate(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void started(Object task, String name) {
        tasks.put(task, new Task(name, Instant.now(), new AtomicLong()));
    }

    @Override
    public void moved(Object task, long rows) {
        Optional.ofNullable(tasks.get(task)).ifPresent(known -> known.rows().addAndGet(rows));
    }

    @Override
    public void ended(Object task) {
        tasks.remove(task);
    }

    @Override
    public synchronized void say(String message) {
        erase();
        terminal.say(message);
    }

    private synchronized void tick() {
        Instant now = Instant.now();
        String line = tasks.values().stream()
                .filter(task -> task.since().plus(MOMENT).isBefore(now))
                .sorted(Comparator.comparing(Task::since))
                .map(task -> describe(task, now))
                .collect(joining("; "));
        erase();
        if (line.isEmpty() || timer.isShutdown()) {
            return;
        }
        if (terminal.interactive()) {
            terminal.err().print(line.length() > WIDEST ? line.substring(0, WIDEST) + "…" : line);
            terminal.err().flush();
            drawn = true;
        } else if (ticks++ % TICKS_BETWEEN_LINES == 0) {
            terminal.say(line);
        }
    }

    private static String describe(Task task, Instant now) {
        long rows = task.rows().get();
        return task.name() + ": " + (rows == 0 ? "" : String.format(Locale.ROOT, "%,d rows, ", rows))
                + Duration.between(task.since(), now).toSeconds() + " s";
    }

    private void erase() {
        if (drawn) {
            terminal.err().print("\r" + " ".repeat(WIDEST + 1) + "\r");
            terminal.err().flush();
            drawn = false;
        }
    }

    @Override
    public synchronized void close() {
        timer.shutdownNow();
        erase();
    }
}
