package dev.sluice.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs the workloads that are named, or all, and prints a Markdown table for each. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] args) throws IOException {
        Map<String, Consumer<Bench>> workloads = new LinkedHashMap<>();
        workloads.put("flow", InDatabaseFlow::measure);
        workloads.put("tpch", TpchQueries::measure);
        workloads.put("load", CsvLoad::measure);
        workloads.put("start", ColdStart::measure);
        for (String name : args.length == 0 ? List.copyOf(workloads.keySet()) : List.of(args)) {
            try (Bench bench = new Bench()) {
                requireNonNull(workloads.get(name), "the workloads are " + workloads.keySet())
                        .accept(bench);
            }
        }
        System.exit(0);
    }
}
