package dev.sluice.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.sql.TableName;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A process that begins a write and dies in it with no clean-up, as under {@code kill -9}. */
public final class DyingWriter {
    private static final int DIED = 137;

    private DyingWriter() {}

    /** Writes the ids 10 to 20000, and dies as it is about to send a statement that starts with the words. */
    public static void die(Harness db, String activation, TableName table, WriteMode mode, String words)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                DyingWriter.class.getName(),
                activation,
                table.name(),
                mode.name(),
                words));
        command.addAll(db.arguments());
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(DIED);
    }

    public static void main(String[] args) {
        Harness db = args.length == 5
                ? Harness.of(Path.of(args[4]))
                : Harness.of(new TestDatabase(args[4], args[5], args[6]));
        Write write = new Write(
                args[0], new TableName(null, args[1]), WriteMode.valueOf(args[2]), Harness.ids(10, 20_000), true);
        db.database.write(write, new Work() {
            @Override
            public void sending(String sql) {
                if (sql.startsWith(args[3])) {
                    Runtime.getRuntime().halt(DIED);
                }
            }
        });
    }
}
