package dev.sluice.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The {@code -p} option. */
final class FlowParameters {
    @Option(
            names = {"-p", "--param"},
            paramLabel = "NAME=VALUE",
            description = "Sets a parameter, over the flow's and the project's value.")
    Map<String, String> values = new LinkedHashMap<>();
}
