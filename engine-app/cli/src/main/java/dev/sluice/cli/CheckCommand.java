package dev.sluice.cli;

import dev.sluice.cli.output.Counts;
import dev.sluice.cli.output.Format;
import dev.sluice.cli.output.ProblemText;
import dev.sluice.runtime.Problem;
import dev.sluice.runtime.project.FlowFiles;
import dev.sluice.sql.SluiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Lists every problem of a flow, or of the flows in a folder. Writes nothing.")
final class CheckCommand extends Subcommand {
    @Parameters(paramLabel = "FLOW|DIR", arity = "0..1", description = "By default, the whole project.")
    @Nullable
    Path target;

    @Mixin
    FlowParameters parameters = new FlowParameters();

    @Override
    int run() {
        Path start = target == null ? rootFor(terminal().folder()) : here(target);
        boolean folder = Files.isDirectory(start);
        List<Path> flows = folder ? FlowFiles.below(start) : List.of(start);
        if (flows.isEmpty()) {
            throw SluiceException.invalid(
                    "no flows in " + start.toAbsolutePath() + ". A flow is a .bpmn or .bpmn20.xml file.");
        }
        // A folder may hold several projects, and then a flow's path in its own does not tell which it is.
        Map<Path, List<Path>> byProject = flows.stream()
                .collect(Collectors.groupingBy(
                        flow -> rootFor(flow.toAbsolutePath().resolveSibling("")),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Problem> problems = new ArrayList<>();
        for (List<Path> together : byProject.values()) {
            problems.addAll(inProject(
                    together.get(0),
                    project -> together.stream()
                            .flatMap(flow -> project.check(flow, parameters.values).stream()
                                    .map(problem -> byProject.size() > 1 ? problem.in(flow.toString()) : problem))
                            .toList()));
        }
        ProblemText.print(problems, format, terminal().out());
        if (format == Format.TABLE) {
            terminal()
                    .out()
                    .println((problems.isEmpty() ? "No problems" : Counts.of(problems.size(), "problem")) + " in "
                            + Counts.of(flows.size(), "flow") + ".");
        }
        return problems.stream().anyMatch(Problem::blocking) ? Main.INVALID : Main.DONE;
    }
}
