package dev.sluice.cli;

import dev.sluice.cli.output.RunText;
import dev.sluice.sql.SluiceException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "Lists runs, newest first, or shows one in full.")
final class RunsCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", arity = "0..1", description = "A run's id, or the start of one.")
    @Nullable
    String id;

    @Option(names = "--limit", paramLabel = "N", description = "The runs to list. By default, 50.")
    int limit = 50;

    @Override
    int run() {
        if (limit < 1) {
            throw SluiceException.invalid("--limit cannot be below 1.");
        }
        return inProject(null, project -> {
            if (id == null) {
                RunText.printList(
                        project.runs(limit), format, project.zone(), terminal().out());
            } else {
                RunText.printInFull(
                        project.run(id), format, project.zone(), terminal().out());
            }
            return Main.DONE;
        });
    }
}
