package dev.sluice.connectors.database;

import dev.sluice.connectors.Work;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Named locks within this process. A cancel ends the wait for one. */
public final class Locks {
    private static final long MILLIS_BETWEEN_CHECKS = 50;

    private final Set<String> held = new HashSet<>();

    public Held lock(String key, Work work) {
        while (!tryLock(key)) {
            work.moved(0);
        }
        return () -> unlock(key);
    }

    private synchronized boolean tryLock(String key) {
        if (held.contains(key)) {
            try {
                TimeUnit.MILLISECONDS.timedWait(this, MILLIS_BETWEEN_CHECKS);
            } catch (InterruptedException e) {
                throw interrupted(e);
            }
        }
        return held.add(key);
    }

    private synchronized void unlock(String key) {
        held.remove(key);
        notifyAll();
    }

    /** Asks until the answer is yes or the time is up, at first often. A cancel ends the wait. */
    public static boolean await(BooleanSupplier condition, Duration patience, Work work) {
        long start = System.nanoTime();
        for (long pause = 1; !condition.getAsBoolean(); pause = Math.min(pause * 2, MILLIS_BETWEEN_CHECKS)) {
            if (System.nanoTime() - start >= patience.toNanos()) {
                return false;
            }
            work.moved(0);
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                throw interrupted(e);
            }
        }
        return true;
    }

    private static SluiceException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new SluiceException(Code.CANCELLED, "the wait for the table was interrupted.", cause);
    }
}
