package dev.sluice.connectors.file.publish;

import dev.sluice.connectors.Work;
import dev.sluice.sql.SluiceException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Keeps other threads and processes from writing the same file. The system frees it when a process dies. A lock file
 * can never be removed safely, so targets share a fixed number of them.
 */
final class TargetLock implements AutoCloseable {
    private static final int STRIPES = 1024;
    private static final long POLL_MILLIS = 20;

    /** A file lock belongs to the whole process, so threads take turns first. */
    private static final List<Semaphore> TURNS =
            Stream.generate(() -> new Semaphore(1, true)).limit(STRIPES).toList();

    private final Semaphore turn;
    private final FileChannel channel;

    private TargetLock(Semaphore turn, FileChannel channel) {
        this.turn = turn;
        this.channel = channel;
    }

    /** Waits for the lock, and heeds a cancel meanwhile. */
    static TargetLock take(Path folder, String key, Work work) throws IOException {
        int stripe = Math.floorMod(key.hashCode(), STRIPES);
        Semaphore turn = TURNS.get(stripe);
        try {
            while (!turn.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                work.moved(0);
            }
            FileChannel channel = null;
            boolean held = false;
            try {
                channel = FileChannel.open(
                        folder.resolve(stripe + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                while (channel.tryLock() == null) {
                    work.moved(0);
                    Thread.sleep(POLL_MILLIS);
                }
                held = true;
                return new TargetLock(turn, channel);
            } finally {
                if (!held && channel != null) {
                    new TargetLock(turn, channel).close();
                } else if (!held) {
                    turn.release();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SluiceException(SluiceException.Code.CANCELLED, "stopped while waiting for another writer.", e);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            turn.release();
        }
    }
}
