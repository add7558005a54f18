package dev.sluice.connectors.database;

import dev.sluice.connectors.Work;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Lets a cancel stop one statement. Databases ignore a cancel that comes before its statement does, so it is sent
 * again until the statement has ended, and never after that, when it could hit the next one.
 */
public final class Cancellation implements AutoCloseable {
    private static final long MILLIS_BETWEEN_TRIES = 100;

    private final Runnable stop;
    private final Work.Registration registration;
    private boolean ended;

    public Cancellation(Work work, Runnable stop) {
        this.stop = stop;
        this.registration = work.onCancel(() -> {
            Thread thread = new Thread(this::insist, "sluice-cancel");
            thread.setDaemon(true);
            thread.start();
        });
    }

    public static Cancellation of(Work work, Statement statement) {
        return new Cancellation(work, () -> {
            try {
                statement.cancel();
            } catch (SQLException finished) {
                // The statement ended first.
            }
        });
    }

    private synchronized void insist() {
        try {
            while (!ended) {
                stop.run();
                wait(MILLIS_BETWEEN_TRIES);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        registration.close();
        synchronized (this) {
            ended = true;
            notifyAll();
        }
    }
}
