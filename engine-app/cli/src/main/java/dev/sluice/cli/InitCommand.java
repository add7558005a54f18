package dev.sluice.cli;

import dev.sluice.cli.output.Json;
import dev.sluice.runtime.project.FlowFiles;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Makes a new project from a template.")
final class InitCommand extends Subcommand {
    private static final String DEFAULT_TEMPLATE = "district-purchases";

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "TEMPLATE",
            description = "A folder of bpmn-templates. By default, " + DEFAULT_TEMPLATE + ".")
    @Nullable
    String template;

    @Parameters(index = "1", arity = "0..1", paramLabel = "DIR", description = "By default, the current folder.")
    @Nullable
    Path folder;

    @Override
    int run() {
        try (Templates templates = new Templates()) {
            // One argument that is neither a template nor a slip for one is the folder.
            boolean isFolder = template != null
                    && folder == null
                    && !Names.suggest(template, templates.names(), "templates").endsWith("?");
            Path target = Stream.of(isFolder ? Path.of(template) : folder, projectFolder)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(Path.of(""));
            List<String> files =
                    templates.copy(template == null || isFolder ? DEFAULT_TEMPLATE : template, here(target));
            print(files.stream().map(target::resolve).toList());
            return Main.DONE;
        } catch (IOException e) {
            throw new SluiceException(
                    SluiceException.Code.FAILED,
                    "cannot write " + e.getMessage() + ". Check the folder's permissions and free space.",
                    e);
        }
    }

    private void print(List<Path> files) {
        PrintWriter out = terminal().out();
        List<String> names = files.stream().map(Path::toString).toList();
        switch (format) {
            case JSON -> Json.print(Map.of("items", names), ZoneOffset.UTC, out);
            case CSV ->
                format.print(
                        List.of(new Column("file", Type.TEXT)),
                        names.stream().<List<@Nullable Object>>map(List::of).toList(),
                        ZoneOffset.UTC,
                        out);
            case TABLE -> {
                names.forEach(name -> out.println("Made " + name));
                out.println();
                out.println("Run it:");
                files.stream()
                        .filter(FlowFiles::isFlow)
                        .forEach(flow -> out.println("  " + Shell.sluice() + " run " + Shell.word(flow.toString())));
            }
        }
    }
}
