package dev.sluice.cli;

import dev.sluice.cli.output.Format;
import dev.sluice.cli.output.RunText;
import dev.sluice.runtime.Run;
import dev.sluice.runtime.Status;
import dev.sluice.runtime.project.ProjectConfig;
import dev.sluice.sql.Names;
import dev.sluice.steps.Location;
import dev.sluice.steps.Workspace;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs a flow once, now.")
final class RunCommand extends Subcommand {
    private static final int MOST_HINTS = 5;

    @Parameters(paramLabel = "FLOW", description = "A .bpmn file.")
    Path flow = Path.of("");

    @Mixin
    FlowParameters parameters = new FlowParameters();

    @Override
    int run() {
        return inProject(here(flow), project -> {
            Run run;
            try (ProgressLine progress = new ProgressLine(terminal())) {
                run = project.run(here(flow), parameters.values, progress);
            }
            RunText.print(run, format, project.zone(), terminal().out());
            run.steps().stream()
                    .flatMap(step ->
                            step.notes().stream().map(note -> "Note, step " + Names.quoted(step.name()) + ": " + note))
                    .distinct()
                    .forEach(terminal()::say);
            run.steps().stream()
                    .map(Run.Step::error)
                    .filter(error -> error != null
                            && (run.error() == null || !run.error().contains(error)))
                    .distinct()
                    .forEach(terminal()::say);
            Optional.ofNullable(run.error()).ifPresent(terminal()::say);
            if (format == Format.TABLE) {
                hint(run, project.root());
            }
            return run.status() == Status.SUCCEEDED ? Main.DONE : Main.FAILED;
        });
    }

    /** Commands that can be pasted as they are. */
    private void hint(Run run, Path root) {
        Path current = terminal().folder().toAbsolutePath();
        Path shownRoot = root.startsWith(current) ? current.relativize(root) : root;
        boolean found = ProjectConfig.nearest(current).orElse(current).equals(root);
        String project = found ? "" : " --project " + Shell.word(shownRoot.toString());
        String sluice = Shell.sluice();
        List<Location> written = run.steps().stream()
                .filter(step -> step.rows() != null)
                .map(Run.Step::wrote)
                .filter(wrote -> wrote != null && wrote.name() != null)
                .distinct()
                .limit(MOST_HINTS)
                .toList();
        PrintWriter out = terminal().out();
        out.println();
        if (run.status() == Status.SUCCEEDED && !written.isEmpty()) {
            out.println("See the result:");
            for (Location target : written) {
                String connection = target.connection();
                out.println("  " + sluice
                        + (connection == null
                                ? " preview "
                                        + Shell.word(
                                                shownRoot.resolve(target.name()).toString())
                                : " query" + project
                                        + (connection.equals(Workspace.WAREHOUSE)
                                                ? ""
                                                : " --connection " + Shell.word(connection))
                                        + " " + Shell.word("select * from " + target.name() + " limit 20")));
            }
        }
        out.println("See the run, with its SQL:");
        out.println("  " + sluice + " runs" + project + " " + run.id());
    }
}
