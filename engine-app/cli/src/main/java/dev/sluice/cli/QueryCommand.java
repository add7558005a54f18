package dev.sluice.cli;

import dev.sluice.cli.output.Format;
import dev.sluice.cli.output.ProblemText;
import dev.sluice.cli.output.ResultStream;
import dev.sluice.runtime.Problem;
import dev.sluice.sql.SluiceException;
import dev.sluice.steps.Workspace;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "query", description = "Runs SQL, and prints the last statement's result.")
final class QueryCommand extends Subcommand {
    @Parameters(paramLabel = "SQL", description = "Portable queries, separated by ;.")
    String sql = "";

    @Option(names = "--connection", paramLabel = "NAME", description = "By default, warehouse.")
    String connection = Workspace.WAREHOUSE;

    @Option(names = "--native", description = "Send the statements as they are, in the database's own SQL.")
    boolean nativeSql;

    @Override
    int run() {
        return inProject(null, project -> {
            List<ResultStream> results = new ArrayList<>();
            try {
                project.query(sql, connection, nativeSql, columns -> {
                    results.add(new ResultStream(
                            columns,
                            format.printer(
                                    columns, true, project.zone(), terminal().out()),
                            terminal().out()));
                    return results.get(0);
                });
            } catch (SluiceException e) {
                throw e.offset() < 0
                        ? e
                        : new SluiceException(
                                e.code(),
                                e.getMessage() + ProblemText.pointer(Problem.Position.of(sql, e.offset())),
                                e);
            }
            if (!results.isEmpty()) {
                results.get(0).finish();
            } else if (format == Format.JSON) {
                format.print(List.of(), List.of(), project.zone(), terminal().out());
            } else {
                terminal().say("Done.");
            }
            return Main.DONE;
        });
    }
}
