package dev.sluice.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.function.Functions;
import dev.sluice.sql.function.SqlFunction;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepType;
import dev.sluice.steps.StepTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Generates the reference pages from the declarations. With -Ddocs=write it writes them, and else compares. */
class ReferencePagesTest {
    private static final String GENERATED = "<!-- Generated from the %s by: mvn verify -Ddocs=write -->\n\n";

    @Test
    void theStepsPageIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder(GENERATED.formatted("step declarations") + """
                # Steps

                Required settings are **bold**. `${name}` works in every setting. Names and expressions are
                [portable SQL](sql.md).
                """);
        for (StepType type : StepTypes.all()) {
            page.append("\n## `%s`\n\n%s".formatted(type.name(), type.summary()));
            type.alternatives()
                    .forEach(group -> page.append(group.stream()
                            .map(setting -> "**`" + setting.name() + "`**")
                            .collect(joining(", ", " It needs exactly one of ", "."))));
            page.append("\n\n| Setting | Meaning |\n| --- | --- |\n");
            for (Setting<?> setting : type.settings()) {
                page.append("| %s | %s%s%s |\n"
                        .formatted(
                                (setting.required() ? "**`%s`**" : "`%s`").formatted(setting.name()),
                                setting.help(),
                                setting.choices().size() > 2
                                        ? " One of `" + String.join("`, `", setting.choices()) + "`."
                                        : "",
                                setting.fallback() == null ? "" : " By default, `" + setting.fallback() + "`."));
            }
        }
        assertCurrent("steps.md", page);
    }

    @Test
    void theFunctionsPageIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder(GENERATED.formatted("function table") + """
                # Functions and operators

                Each example runs as a test on DuckDB, PostgreSQL and ClickHouse. [Portable SQL](sql.md) has the rules.
                """);
        Functions.groups().forEach((group, functions) -> {
            page.append("\n## %s\n\n| Name | Takes | Gives | Examples |\n| --- | --- | --- | --- |\n".formatted(group));
            for (SqlFunction function : functions) {
                String examples = function.examples().stream()
                        .map(example -> "`%s` → %s".formatted(example.sql(), shown(example.result())))
                        .collect(joining("<br>"));
                page.append(Stream.of(
                                "`" + String.join("`, `", function.names()) + "`",
                                function.operandList(),
                                function.summary(),
                                examples)
                        .map(cell -> cell.replace("|", "\\|"))
                        .collect(joining(" | ", "| ", " |\n")));
            }
        });
        assertCurrent("functions.md", page);
    }

    private static String shown(String result) {
        return result == null ? "NULL" : result.isEmpty() ? "empty text" : "`" + result + "`";
    }

    private static void assertCurrent(String name, StringBuilder page) throws IOException {
        Path file = Invocation.ROOT.resolve("docs").resolve(name);
        if ("write".equals(System.getProperty("docs"))) {
            Files.writeString(file, page);
        }
        assertThat(Files.readString(file)).as("run mvn verify -Ddocs=write").isEqualTo(page.toString());
    }
}
