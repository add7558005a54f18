package dev.sluice.cli;

import dev.sluice.cli.output.Json;
import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.dialect.Dialects;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Prints the SQL that a run sends. Writes nothing.")
final class SqlCommand extends Subcommand {
    @Parameters(paramLabel = "FLOW", description = "A .bpmn file.")
    Path flow = Path.of("");

    @Option(
            names = "--dialect",
            paramLabel = "D",
            description = "duckdb, postgresql or clickhouse. By default, each connection's own.")
    @Nullable
    String dialect;

    @Mixin
    FlowParameters parameters = new FlowParameters();

    @Override
    int run() {
        Dialect chosen = dialect == null ? null : Dialects.named(dialect);
        String sql = inProject(here(flow), project -> project.sql(here(flow), parameters.values, chosen));
        PrintWriter out = terminal().out();
        switch (format) {
            case TABLE -> out.println(sql);
            case JSON -> Json.print(Map.of("sql", sql), ZoneOffset.UTC, out);
            case CSV -> format.print(List.of(new Column("sql", Type.TEXT)), List.of(List.of(sql)), ZoneOffset.UTC, out);
        }
        return Main.DONE;
    }
}
