package dev.sluice.cli;

import static java.util.Objects.requireNonNull;

import dev.sluice.cli.output.Format;
import dev.sluice.cli.output.ProblemText;
import dev.sluice.runtime.InvalidFlow;
import dev.sluice.runtime.LocalProject;
import dev.sluice.runtime.Project;
import dev.sluice.runtime.project.ProjectConfig;
import dev.sluice.sql.SluiceException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What every command shares: the common options, finding the project, and turning failures into an exit status. */
abstract class Subcommand implements Callable<Integer> {
    @Option(
            names = "--project",
            paramLabel = "DIR",
            description = "The project's folder. By default, the nearest one with a sluice.yaml.")
    @Nullable
    Path projectFolder;

    @Option(
            names = "--format",
            paramLabel = "table|json|csv",
            description = "How results are printed. By default, as a table.")
    Format format = Format.TABLE;

    @Option(names = "--debug", description = "Print logs and stack traces.")
    boolean debug;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private @Nullable Terminal terminal;

    /** Does the work, and gives the exit status. */
    abstract int run();

    final Subcommand using(Terminal terminal) {
        this.terminal = terminal;
        return this;
    }

    final Terminal terminal() {
        return requireNonNull(terminal);
    }

    /** A path as the user typed it, against the current folder. */
    final Path here(Path path) {
        return terminal().folder().resolve(path);
    }

    /** The project that holds a folder, or the one that the user named. */
    final Path rootFor(Path folder) {
        return projectFolder != null
                ? here(projectFolder)
                : ProjectConfig.nearest(folder).orElse(terminal().folder());
    }

    /**
     * Works with the project that a file belongs to. Ctrl+C cancels the work, and waits for it to say how it ended.
     *
     * @param file null for the current folder's project
     */
    final <T> T inProject(@Nullable Path file, Function<Project, T> work) {
        Path root = rootFor(
                file == null ? terminal().folder() : file.toAbsolutePath().resolveSibling(""));
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        try (Project project = new LocalProject(root, terminal().environment(), terminal()::say)) {
            Interruption interruption = new Interruption(project, done);
            try {
                return work.apply(project);
            } finally {
                terminal().out().flush();
                done.complete(true);
                interruption.dismiss();
            }
        }
    }

    @Override
    public final Integer call() {
        try {
            return run();
        } catch (InvalidFlow e) {
            e.problems().forEach(problem -> terminal().say(ProblemText.of(problem)));
            if (format == Format.JSON) {
                ProblemText.print(e.problems(), format, terminal().out());
            }
            return Main.INVALID;
        } catch (SluiceException e) {
            report((e.setting() == null ? "" : e.setting() + ": ") + e.getMessage(), e);
            return e.code() == SluiceException.Code.INVALID ? Main.INVALID : Main.FAILED;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            report(
                    "Sluice itself failed: " + e + (debug ? "" : "\nRun it with --debug, and report what that prints."),
                    e);
            return Main.FAILED;
        }
    }

    private void report(String message, Throwable failure) {
        terminal().say(message);
        if (debug) {
            failure.printStackTrace(terminal().err());
        }
    }
}
