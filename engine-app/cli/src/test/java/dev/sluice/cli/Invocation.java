package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What one command printed, and its exit status. */
record Invocation(int status, String out, String err) {
    static final Path ROOT = Path.of(System.getProperty("sluice.root"));

    static Invocation run(Path folder, String... args) {
        return run(folder, Map.of(), args);
    }

    static Invocation run(Path folder, Map<String, String> environment, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status =
                Main.run(new Terminal(new PrintWriter(out), new PrintWriter(err), folder, environment, false), args);
        return new Invocation(status, out.toString(), err.toString());
    }

    /** The output of a command that has to succeed. */
    String done() {
        assertThat(status).as(err).isZero();
        return out;
    }

    JsonNode json() {
        return JsonMapper.builder()
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .build()
                .readTree(out);
    }
}
