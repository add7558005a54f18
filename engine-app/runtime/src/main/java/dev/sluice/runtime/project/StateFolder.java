package dev.sluice.runtime.project;

import dev.sluice.sql.SluiceException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A project's {@code .sluice} folder. H2 and DuckDB take one process at a time, and a file lock picks it. */
public final class StateFolder implements AutoCloseable {
    static final String NAME = ".sluice";

    private final Path path;
    private final Consumer<String> notices;
    private @Nullable FileChannel lock;

    public StateFolder(Path root, Consumer<String> notices) {
        this.path = root.resolve(NAME);
        this.notices = notices;
    }

    public boolean holds(String name) {
        return Files.exists(path.resolve(name));
    }

    /** A path in the folder, which exists after this. */
    public Path shared(String name) {
        try {
            if (!holds(".gitignore")) {
                Files.writeString(Files.createDirectories(path).resolve(".gitignore"), "*\n");
            }
            return path.resolve(name);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** A path in the folder, once this process owns it. Waits for another that does. */
    public synchronized Path owned(String name) {
        try {
            if (lock == null) {
                FileChannel channel =
                        FileChannel.open(shared("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                lock = channel;
                if (channel.tryLock() == null) {
                    notices.accept("Waiting for another sluice command in this project to finish.");
                    channel.lock();
                }
            }
            return path.resolve(name);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    public void touch(String name) {
        try {
            Files.write(owned(name), new byte[0]);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    public void delete(String name) {
        try {
            Files.deleteIfExists(owned(name));
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private SluiceException unusable(IOException cause) {
        return new SluiceException(
                SluiceException.Code.INVALID,
                "cannot write in " + path + ". Check the folder's permissions and free space.",
                cause);
    }

    @Override
    public synchronized void close() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw unusable(e);
        }
    }
}
