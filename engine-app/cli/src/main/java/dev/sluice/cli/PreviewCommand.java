package dev.sluice.cli;

import dev.sluice.cli.output.TablePrinter;
import dev.sluice.runtime.Preview;
import dev.sluice.runtime.project.FlowFiles;
import dev.sluice.sql.Column;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "preview",
        description = "Shows the columns, types, row count and first rows of a file or a step. Writes nothing.")
final class PreviewCommand extends Subcommand {
    @Parameters(paramLabel = "FILE|FLOW", description = "A CSV or XLSX file, or a flow with --step.")
    Path file = Path.of("");

    @Option(names = "--step", paramLabel = "ID", description = "The step of the flow, by id or name.")
    @Nullable
    String step;

    @Option(names = "--set", paramLabel = "SETTING=VALUE", description = "For a file, a setting of the source step.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--limit", paramLabel = "N", description = "The rows to show. By default, 20.")
    int limit = 20;

    @Option(names = "--lineage", description = "For a step, show where each column comes from, in place of its rows.")
    boolean lineage;

    @Mixin
    FlowParameters parameters = new FlowParameters();

    @Override
    int run() {
        if (limit < 0) {
            throw SluiceException.invalid("--limit cannot be below 0.");
        } else if (step == null && FlowFiles.isFlow(file)) {
            throw SluiceException.invalid("say which step of the flow to preview, with --step ID.");
        } else if (step == null && lineage) {
            throw SluiceException.invalid("--lineage is for a step of a flow.");
        } else if (step != null && !settings.isEmpty()) {
            throw SluiceException.invalid(
                    "--set is for a file. A step has its settings in the flow, and takes parameters with -p.");
        }
        return inProject(here(file), project -> {
            Preview preview;
            try (ProgressLine progress = new ProgressLine(terminal())) {
                preview = step == null
                        ? project.previewFile(here(file), settings, limit, progress)
                        : project.previewStep(here(file), step, parameters.values, limit, progress);
            }
            if (lineage) {
                printLineage(preview);
                return Main.DONE;
            }
            TablePrinter printer = format.printer(
                    preview.columns(), true, project.zone(), terminal().out());
            preview.rows().forEach(printer::row);
            printer.finish(preview.rowCount());
            preview.notes().forEach(note -> terminal().say("Note: " + note));
            return Main.DONE;
        });
    }

    private void printLineage(Preview preview) {
        List<Column> heading = Stream.of("column", "type", "from")
                .map(name -> new Column(name, Type.TEXT))
                .toList();
        List<List<@Nullable Object>> rows = preview.columns().stream()
                .<List<@Nullable Object>>map(column -> List.of(
                        column.name(),
                        column.type().toString(),
                        String.join(", ", preview.lineage().getOrDefault(column.name(), Set.of()))))
                .toList();
        format.print(heading, rows, ZoneOffset.UTC, terminal().out());
    }
}
