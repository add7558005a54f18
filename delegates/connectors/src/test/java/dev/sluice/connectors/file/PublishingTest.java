package dev.sluice.connectors.file;

import static dev.sluice.connectors.file.Fixtures.BERLIN;
import static dev.sluice.connectors.file.Fixtures.failure;
import static dev.sluice.connectors.file.Fixtures.open;
import static dev.sluice.connectors.file.Fixtures.rows;
import static dev.sluice.connectors.file.Fixtures.save;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.connectors.file.Fixtures.Given;
import dev.sluice.sql.Column;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishingTest {
    private static final List<Column> ID = List.of(new Column("id", Type.INTEGER));

    @TempDir
    Path folder;

    private static long append(Path folder, String activation, RowSource rows) {
        return CsvTarget.write(
                folder.resolve("out/a.csv"),
                "a.csv",
                WriteMode.APPEND,
                rows,
                BERLIN,
                activation,
                folder.resolve("marks"),
                Work.UNWATCHED);
    }

    private static long append(Path folder, long id) {
        return append(folder, "write " + id, new Given(ID, List.of(List.of(id))));
    }

    private Path target() {
        return folder.resolve("out/a.csv");
    }

    private List<Path> filesIn(String name) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(name))) {
            return files.toList();
        }
    }

    private record Interrupted(List<Column> columns, Runnable interruption) implements RowSource {
        @Override
        public long writeTo(RowWriter out, Work work) {
            for (int i = 0; i < 50_000; i++) {
                out.writeInteger(i);
                out.endRow();
            }
            interruption.run();
            return 50_000;
        }
    }

    @Test
    void aRepeatedActivationChangesNothingEvenAfterOtherWrites() {
        append(folder, 1);
        append(folder, 2);
        assertThat(append(folder, "write 1", new Given(ID, List.of()))).isEqualTo(1);
        assertThat(target()).hasContent("id\n1\n2\n");
    }

    @Test
    void aFailureLeavesTheOldFileAndNothingElse() throws IOException {
        append(folder, 1);
        RowSource failing = new Interrupted(ID, () -> {
            throw SluiceException.data("a bad row");
        });
        assertThat(failure(() -> append(folder, "write 2", failing))).isEqualTo("DATA: a bad row");
        assertThat(filesIn("out")).containsExactly(target());
        append(folder, 2);
        assertThat(target()).hasContent("id\n1\n2\n");
    }

    @Test
    void anAppendDoesNotOverwriteWhatAnotherProgramJustWrote() {
        append(folder, 1);
        assertThat(failure(() -> append(folder, "write 2", new Interrupted(ID, () -> save(target(), "id\n1\n77\n")))))
                .startsWith("TRANSIENT");
        assertThat(target()).hasContent("id\n1\n77\n");
    }

    @Test
    void permissionsAndLinksAreKept() throws IOException {
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
        Path real = save(folder.resolve("real.csv"), "id\n");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Files.createDirectories(folder.resolve("out"));
        Files.createSymbolicLink(target(), real);
        append(folder, 1);
        assertThat(real).hasContent("id\n1\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void theMarksOfLongIdleFilesAreForgotten() throws IOException {
        Files.createDirectories(folder.resolve("marks"));
        Path old = Files.setLastModifiedTime(save(folder.resolve("marks/old.marks"), "x 1"), FileTime.fromMillis(1000));
        append(folder, 1);
        assertThat(old).doesNotExist();
    }

    @Test
    void writersInOneProcessLoseNoRows() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        try {
            List<Callable<Long>> writes = IntStream.range(0, 40)
                    .<Callable<Long>>mapToObj(i -> () -> append(folder, i / 2))
                    .toList();
            for (Future<Long> write : pool.invokeAll(writes)) {
                assertThat(write.get()).isEqualTo(1);
            }
        } finally {
            pool.shutdown();
        }
        assertThat(rows(open(target()))).containsExactlyInAnyOrderElementsOf(ids(20));
    }

    @Test
    void processesKilledAtAnyMomentWriteEachRowOnce() throws Exception {
        Random random = new Random(3);
        int furthest = 0;
        for (int round = 0; round < 3; round++) {
            List<Process> writers = List.of(startWriter(), startWriter());
            furthest += 5 + random.nextInt(10);
            try {
                for (Process writer : writers) {
                    assertThat(writer.getInputStream().readNBytes(furthest)).hasSize(furthest);
                }
                Thread.sleep(random.nextInt(20));
            } finally {
                for (Process writer : writers) {
                    writer.destroyForcibly().waitFor();
                }
            }
        }
        int count = rows(open(target())).size() + 2;
        IntStream.range(0, count).forEach(id -> assertThat(append(folder, id)).isEqualTo(1));
        assertThat(rows(open(target()))).isEqualTo(ids(count));
        assertThat(filesIn("out")).containsExactly(target());
    }

    private static List<String> ids(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    private Process startWriter() throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** Appends 0, 1, 2 and so on, each as its own activation, and prints a dot for each. */
    static final class Writer {
        public static void main(String[] arguments) {
            for (int id = 0; id < 10_000; id++) {
                append(Path.of(arguments[0]), id);
                System.out.print('.');
                System.out.flush();
            }
        }
    }
}
