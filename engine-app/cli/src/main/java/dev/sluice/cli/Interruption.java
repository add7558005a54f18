package dev.sluice.cli;

import dev.sluice.runtime.Project;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Closes a project when the process is told to stop, which cancels its SQL and records the run as cancelled. */
final class Interruption {
    private static final int REPORT_SECONDS = 2;

    private final Thread hook;

    /** @param reported completes once the command has printed how it ended */
    Interruption(Project project, CompletableFuture<Boolean> reported) {
        hook = new Thread(() -> {
            project.close();
            reported.completeOnTimeout(false, REPORT_SECONDS, TimeUnit.SECONDS).join();
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** @return false where the process is stopping already */
    boolean dismiss() {
        try {
            return Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException stopping) {
            return false;
        }
    }
}
