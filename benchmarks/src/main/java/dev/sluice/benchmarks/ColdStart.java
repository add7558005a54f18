package dev.sluice.benchmarks;

import java.util.List;
import java.util.stream.Stream;

/** Each command from a new process, on the district-purchases template. */
final class ColdStart {
    private static final int ROUNDS = 7;

    private ColdStart() {}

    static void measure(Bench bench) {
        bench.sluice("init", "district-purchases", "p");
        bench.sluice("run", "p/flow.bpmn");
        Bench.heading("Commands from cold", "Command", "Seconds");
        for (String command : List.of(
                "--help",
                "check p",
                "sql p/flow.bpmn",
                "preview p/purchases.xlsx",
                "run p/flow.bpmn",
                "runs --project p")) {
            time(bench, command, command.split(" "));
        }
        time(bench, "query", "query", "--project", "p", "select count(*) from district_purchases");
    }

    private static void time(Bench bench, String name, String... args) {
        Bench.row(
                "`" + name.split(" ")[0] + "`",
                Bench.median(Stream.generate(() -> Bench.seconds(() -> bench.sluice(args)))
                        .limit(ROUNDS)
                        .toList()));
    }
}
