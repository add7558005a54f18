package dev.sluice.cli;

import dev.sluice.sql.Names;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.LogManager;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

@Command(
        name = "sluice",
        description = "Runs ETL flows drawn in BPMN.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nExit status: 0 done, 1 the run or statement failed, 2 something is invalid and nothing ran.")
public final class Main {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int INVALID = 2;

    private Main() {}

    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is not in Java 17.
    public static void main(String[] args) {
        boolean debug = List.of(args).contains("--debug");
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", debug ? "info" : "off");
        System.setProperty("org.slf4j.simpleLogger.showDateTime", "true");
        if (!debug) {
            // The PostgreSQL driver logs here, and would print a malformed URL with its password.
            LogManager.getLogManager().reset();
        }
        Terminal terminal = new Terminal(
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                Path.of(""),
                System.getenv(),
                System.console() != null);
        System.exit(run(terminal, args));
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8), 1 << 16));
    }

    /** Runs one command, and gives its exit status. */
    static int run(Terminal terminal, String... args) {
        CommandLine line = new CommandLine(new Main());
        List<Subcommand> commands = List.of(
                new RunCommand(),
                new CheckCommand(),
                new SqlCommand(),
                new PreviewCommand(),
                new QueryCommand(),
                new RunsCommand(),
                new InitCommand());
        commands.forEach(command -> line.addSubcommand(command.using(terminal)));
        line.setOut(terminal.out()).setErr(terminal.err());
        line.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
        line.setParameterExceptionHandler(Main::misused);
        int status = line.execute(args);
        terminal.out().flush();
        terminal.err().flush();
        return status;
    }

    private static int misused(ParameterException problem, String[] args) {
        CommandLine line = problem.getCommandLine();
        if (args.length == 0) {
            line.usage(line.getErr());
            return INVALID;
        }
        line.getErr().println(problem.getMessage());
        if (line.getParent() == null) {
            line.getErr()
                    .println(Names.suggest(args[0], line.getSubcommands().keySet(), "commands")
                            .strip());
        } else {
            UnmatchedArgumentException.printSuggestions(problem, line.getErr());
        }
        line.getErr().println("See: " + line.getCommandSpec().qualifiedName() + " --help");
        return INVALID;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Sluice " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
