package dev.sluice.connectors.file.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.connectors.file.table.FileStamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the next writer makes of each state in which a killed one can leave a target. */
class MarksTest {
    @TempDir
    Path folder;

    private Path target;
    private Path draft;

    @BeforeEach
    void dieAfterRecordingTheIntent() throws IOException {
        target = Files.writeString(folder.resolve("a.csv"), "old");
        draft = Files.writeString(folder.resolve("draft"), "new");
        new Marks(folder, "key", target, draft).intend("first", 7, FileStamp.of(target));
    }

    private OptionalLong recover() throws IOException {
        Marks marks = new Marks(folder, "key", target, draft);
        marks.settle();
        return marks.rowsWrittenBy("first");
    }

    @Test
    void aDraftThatWasNotRenamedIsClearedAway() throws IOException {
        assertThat(recover()).isEmpty();
        assertThat(target).hasContent("old");
        assertThat(draft).doesNotExist();
        assertThat(recover()).isEmpty();
    }

    @Test
    void aRenamedDraftCountsAsWrittenEvenIfTheFileWasSinceTakenAway() throws IOException {
        Disk.rename(draft, target);
        Files.delete(target);
        assertThat(recover()).hasValue(7);
    }

    @Test
    void aDraftThatSomebodyDeletedDoesNotCountAsWritten() throws IOException {
        Files.delete(draft);
        assertThat(recover()).isEmpty();
    }
}
