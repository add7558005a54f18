package dev.sluice.connectors.file.publish;

import dev.sluice.connectors.Work;
import dev.sluice.connectors.file.table.Failures;
import dev.sluice.connectors.file.table.FileStamp;
import dev.sluice.sql.SluiceException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.UUID;

/** Puts new content in a file of any format: whole or not at all, and once for each activation. */
public final class Publisher {
    /** Writes all of the new file, and returns the number of rows to report. */
    public interface Content {
        long writeTo(OutputStream out) throws IOException;
    }

    private final String name;
    private final Path target;
    private final Path draft;
    private final Path marksFolder;
    private final String key;
    private final Marks marks;

    private Publisher(Path file, String name, Path marksFolder) throws IOException {
        this.name = name;
        this.target = realPlace(file.toAbsolutePath());
        this.marksFolder = madeFolder(marksFolder);
        // Relative, so that marks still hold when the project is moved, or mounted elsewhere on another node.
        boolean oneDrive = Objects.equals(target.getRoot(), this.marksFolder.getRoot());
        this.key = digest((oneDrive ? this.marksFolder.relativize(target) : target).toString());
        this.draft = target.resolveSibling(".sluice-" + key + ".tmp");
        this.marks = new Marks(this.marksFolder, key, target, draft);
    }

    /**
     * Publishes the content, unless this activation has done so already. Returns its number of rows either way.
     *
     * @param buildsOnOld the content includes the old file, so it must not replace a newer one
     */
    public static long publish(
            Path file,
            String name,
            boolean buildsOnOld,
            String activation,
            Path marksFolder,
            Work work,
            Content content) {
        try {
            return new Publisher(file, name, marksFolder).publish(digest(activation), buildsOnOld, work, content);
        } catch (IOException e) {
            throw Failures.writing(name, e);
        }
    }

    private long publish(String activation, boolean buildsOnOld, Work work, Content content) throws IOException {
        try (TargetLock unused = TargetLock.take(marksFolder, key, work)) {
            marks.settle();
            OptionalLong earlier = marks.rowsWrittenBy(activation);
            if (earlier.isPresent()) {
                return earlier.getAsLong();
            }
            try {
                String before = FileStamp.of(target);
                long rows = writeDraft(content);
                work.moved(0);
                String now = FileStamp.of(target);
                if (buildsOnOld && !now.equals(before)) {
                    throw new SluiceException(
                            SluiceException.Code.TRANSIENT,
                            "another program changed " + name + " during the append, so nothing was written.",
                            null);
                }
                marks.intend(activation, rows, now);
                Disk.rename(draft, target);
                return rows;
            } finally {
                marks.settle();
            }
        }
    }

    private long writeDraft(Content content) throws IOException {
        boolean exists = Files.exists(target);
        if (Files.isDirectory(target)) {
            throw new IOException("it is a folder");
        }
        if (exists && !Files.isWritable(target)) {
            throw new AccessDeniedException(name);
        }
        Files.createFile(draft);
        try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
            if (exists) {
                Disk.copyAccess(target, draft);
            }
            long rows = content.writeTo(out);
            out.getFD().sync();
            Disk.syncFolderOf(draft);
            return rows;
        }
    }

    /** Through links, so that a link stays one and all names of a file share a lock. */
    private static Path realPlace(Path file) throws IOException {
        return Files.exists(file)
                ? file.toRealPath()
                : madeFolder(Objects.requireNonNull(file.getParent())).resolve(file.getFileName());
    }

    private static Path madeFolder(Path folder) throws IOException {
        return (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).toRealPath();
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
    }
}
