package dev.sluice.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.connectors.RowCollector;
import dev.sluice.sql.Values;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestFlow;
import dev.sluice.testing.TestServers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project in a temporary folder, with a short way to do what a user does. */
final class Sandbox implements AutoCloseable {
    final Path root;
    final Project project;

    Sandbox(Path root, String yaml) {
        this.root = root;
        write("sluice.yaml", yaml);
        this.project = new LocalProject(root, Map.of(), notice -> {});
    }

    /** The connections pg and ch on fresh databases, and pg again as the read-only pg_ro. */
    static Sandbox withServers(Path root) {
        TestDatabase postgres = TestServers.postgres();
        return new Sandbox(
                root,
                "timezone: Europe/Berlin\nconnections:\n  pg: {" + keys(postgres) + "}\n  pg_ro: {" + keys(postgres)
                        + ", readOnly: true}\n  ch: {" + keys(TestServers.clickhouse()) + "}\n");
    }

    static String keys(TestDatabase database) {
        return "url: '%s', user: '%s', password: '%s'".formatted(database.url(), database.user(), database.password());
    }

    void write(String file, String text) {
        try {
            Files.writeString(root.resolve(file), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** @param parameters each as NAME=VALUE */
    Run run(TestFlow flow, String... parameters) {
        return project.run(flow.writeTo(root), named(parameters), Progress.SILENT);
    }

    /** Runs a flow that has to succeed. */
    Run succeed(TestFlow flow, String... parameters) {
        Run run = run(flow, parameters);
        assertThat(run.status()).as(run.error()).isEqualTo(Status.SUCCEEDED);
        return run;
    }

    List<String> check(TestFlow flow, String... parameters) {
        return project.check(flow.writeTo(root), named(parameters)).stream()
                .map(Problem::toString)
                .toList();
    }

    private static Map<String, String> named(String... parameters) {
        return Stream.of(parameters)
                .map(each -> each.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    /** The rows of a portable query, each as its values with | between them. */
    List<String> rows(String connection, String sql) {
        return query(connection, sql, false);
    }

    List<String> execute(String connection, String sql) {
        return query(connection, sql, true);
    }

    private List<String> query(String connection, String sql, boolean nativeSql) {
        List<RowCollector> result = new ArrayList<>();
        project.query(sql, connection, nativeSql, columns -> {
            result.add(new RowCollector(columns, Long.MAX_VALUE));
            return result.get(0);
        });
        return result.isEmpty() ? List.of() : shown(result.get(0).rows());
    }

    static List<String> shown(List<List<Object>> rows) {
        return rows.stream()
                .map(row -> row.stream()
                        .map(value -> value == null ? "NULL" : Values.text(value, ZoneOffset.UTC))
                        .collect(joining("|")))
                .toList();
    }

    /** The staging tables on a connection. */
    List<String> staging(String connection) {
        return execute(
                connection,
                connection.equals("ch")
                        ? "select name from system.tables where database in (currentDatabase(), '_sluice') and name like '%stage%'"
                        : "select table_name from information_schema.tables where table_name like '%stage%'");
    }

    /** Each step as "id status rows", or with the step that it was fused into in place of the rows. */
    static List<String> steps(Run run) {
        return run.steps().stream()
                .map(step -> step.id() + " " + step.status() + " "
                        + (step.fusedInto() != null ? "in " + step.fusedInto() : step.rows()))
                .toList();
    }

    static Run.Step step(Run run, String id) {
        return run.steps().stream()
                .filter(step -> step.id().equals(id))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    @Override
    public void close() {
        project.close();
    }
}
