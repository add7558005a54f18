package dev.sluice.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.sluice.connectors.RowCollector;
import dev.sluice.runtime.LocalProject;
import dev.sluice.runtime.Progress;
import dev.sluice.runtime.Project;
import dev.sluice.runtime.Run;
import dev.sluice.runtime.Status;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestServers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project with a connection to each database, and the ways to drive it. */
final class Bench implements AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("sluice.root"));
    static final List<String> CONNECTIONS = List.of("postgresql", "clickhouse", "warehouse");

    final Path folder;
    final TestDatabase postgres = TestServers.postgres();
    final TestDatabase clickhouse = TestServers.clickhouse();
    private @Nullable Project project;

    Bench() throws IOException {
        folder = Files.createTempDirectory("sluice-bench");
        String connection = "  %s: {url: '%s', user: '%s', password: '%s'}\n";
        Files.writeString(
                folder.resolve("sluice.yaml"),
                "connections:\n"
                        + connection.formatted("postgresql", postgres.url(), postgres.user(), postgres.password())
                        + connection.formatted(
                                "clickhouse", clickhouse.url(), clickhouse.user(), clickhouse.password()));
    }

    /** The project in this process, whose engine stays warm. */
    private Project project() {
        if (project == null) {
            project = new LocalProject(folder, Map.of(), System.err::println);
        }
        return project;
    }

    void run(Path flow) {
        Run run = project().run(flow, Map.of(), Progress.SILENT);
        if (run.status() != Status.SUCCEEDED) {
            throw new IllegalStateException(run.error());
        }
    }

    /** Runs the database's own SQL, and gives the last result as text. */
    String sql(String connection, String sql) {
        return text(query(connection, sql, true).stream().flatMap(List::stream));
    }

    List<List<@Nullable Object>> query(String connection, String sql, boolean nativeSql) {
        List<RowCollector> result = new ArrayList<>();
        project().query(sql, connection, nativeSql, columns -> {
            result.add(new RowCollector(columns, Long.MAX_VALUE));
            return result.get(0);
        });
        return result.isEmpty() ? List.of() : result.get(0).rows();
    }

    /** Values in a form in which equal numbers are equal. */
    static String text(Stream<?> values) {
        return values.map(value -> value instanceof Number
                        ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString()
                        : String.valueOf(value))
                .collect(joining(" "));
    }

    /** Runs {@code ./sluice} in the project, with a heap of 256 MB. */
    void sluice(String... args) {
        release();
        exec(
                Map.of("JAVA_OPTS", "-Xmx256m"),
                Stream.concat(Stream.of(ROOT.resolve("sluice").toString()), Stream.of(args))
                        .toList());
    }

    void exec(Map<String, String> environment, List<String> command) {
        try {
            Path log = folder.resolve("command.log");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().putAll(environment);
            if (builder.start().onExit().join().exitValue() != 0) {
                throw new IllegalStateException(Files.readString(log));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Lets go of the project, so that another process can own it. */
    void release() {
        if (project != null) {
            project.close();
            project = null;
        }
    }

    static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    static void requireEqual(String sluice, String reference) {
        if (sluice.isEmpty() || !sluice.equals(reference)) {
            throw new IllegalStateException("the results differ: " + sluice + " against " + reference);
        }
    }

    static void heading(String title, String... columns) {
        System.out.println(
                "\n" + title + "\n\n| " + String.join(" | ", columns) + " |\n|" + " --- |".repeat(columns.length));
    }

    static void row(Object... cells) {
        System.out.println(Stream.of(cells)
                .map(cell ->
                        cell instanceof Double number ? String.format(Locale.ROOT, "%.2f", number) : cell.toString())
                .collect(joining(" | ", "| ", " |")));
    }

    @Override
    public void close() throws IOException {
        release();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
