package dev.sluice.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.Flow;
import dev.sluice.runtime.bpmn.FlowReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** Real exports of Flowable Modeler, whose settings are not Sluice's. */
class ModelerExportTest {
    private static final Path EXPORTS = Path.of(System.getProperty("sluice.root"), "../shared/modeler-exports");

    @Test
    void anExportIsReadWithItsParametersSettingsAndLoops() throws IOException {
        Assumptions.assumeTrue(Files.isDirectory(EXPORTS));
        List<Problem> problems = new ArrayList<>();

        Flow flow = FlowReader.read("f", Files.readAllBytes(EXPORTS.resolve("many-constructs.bpmn20.xml")), problems)
                .orElseThrow();

        Map<String, Element> elements =
                flow.elements().stream().collect(Collectors.toMap(Element::id, element -> element));
        assertThat(flow.parameters())
                .map(Flow.Parameter::value)
                .containsExactly("500", "Юг \"x\"", null, "2026-01-02T03:04:05");
        assertThat(elements.get("a").step().settings())
                .containsEntry("query", "select \"a\", 'б'\n  from t\n\twhere x < 5 and y > 2 && z <> '\\n'")
                .containsEntry("expr", "${day}")
                .containsEntry("tabAttr", "\t");
        assertThat(elements.get("a").step().retries()).isEqualTo("R3/PT1M");
        assertThat(elements.get("mi").repeat()).isEqualTo(new Element.Repeat(true, null, "files", "f", "i", "done"));
        assertThat(elements.get("be").kind()).isEqualTo(new Element.ErrorBoundary("mi", "errBad"));
        assertThat(problems).map(Problem::step).containsExactly("a", "a", "call", "bt");
    }
}
