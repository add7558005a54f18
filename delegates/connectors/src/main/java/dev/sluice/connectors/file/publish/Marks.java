package dev.sluice.connectors.file.publish;

import dev.sluice.connectors.file.table.FileStamp;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * Which activations have written one target. Used only under the target's lock.
 *
 * <p>The intent is recorded once the draft is complete. Renaming the draft both publishes the rows and removes the
 * draft, so whoever finds an intent can tell whether it took effect.
 */
final class Marks {
    private static final int MOST_KEPT = 10_000;
    private static final Duration KEPT_FOR = Duration.ofDays(180);

    private final Path folder;
    private final Path ledger;
    private final Path intent;
    private final Path target;
    private final Path draft;

    Marks(Path folder, String key, Path target, Path draft) {
        this.folder = folder;
        this.ledger = folder.resolve(key + ".marks");
        this.intent = folder.resolve(key + ".intent");
        this.target = target;
        this.draft = draft;
    }

    OptionalLong rowsWrittenBy(String activation) throws IOException {
        String start = activation + " ";
        return done().stream()
                .filter(line -> line.startsWith(start))
                .mapToLong(line -> Long.parseLong(line.substring(start.length())))
                .findFirst();
    }

    void intend(String activation, long rows, String stampBefore) throws IOException {
        Disk.write(intent, List.of(activation + " " + rows, stampBefore));
    }

    /** Turns an intent that took effect into a mark, and clears away whatever else a writer left. */
    void settle() throws IOException {
        if (Files.exists(intent)) {
            List<String> lines = Files.readAllLines(intent);
            // The stamp tells a published draft from one that somebody tidied away.
            if (Files.notExists(draft) && !FileStamp.of(target).equals(lines.get(1))) {
                record(lines.get(0));
            }
            // The intent goes first: with no draft beside it, it would look published.
            Files.delete(intent);
            Disk.syncFolderOf(intent);
        }
        Files.deleteIfExists(draft);
    }

    private void record(String mark) throws IOException {
        List<String> marks = new ArrayList<>(done());
        if (marks.isEmpty()) {
            forgetIdleTargets();
        }
        if (!marks.contains(mark)) {
            marks.add(mark);
            Disk.write(ledger, marks.subList(Math.max(0, marks.size() - MOST_KEPT), marks.size()));
        }
    }

    private List<String> done() throws IOException {
        try {
            return Files.readAllLines(ledger);
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    /** Flows that name each file by its date would otherwise leave a ledger a day for ever. */
    private void forgetIdleTargets() throws IOException {
        long oldest = Instant.now().minus(KEPT_FOR).toEpochMilli();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.{marks,intent}{,.new}")) {
            for (Path file : files) {
                long changed = file.toFile().lastModified();
                if (changed > 0 && changed < oldest && !file.equals(intent)) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
