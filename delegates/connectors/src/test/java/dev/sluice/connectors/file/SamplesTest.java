package dev.sluice.connectors.file;

import static dev.sluice.connectors.file.Fixtures.BERLIN;
import static dev.sluice.connectors.file.Fixtures.notes;
import static dev.sluice.connectors.file.Fixtures.open;
import static dev.sluice.connectors.file.Fixtures.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.connectors.RowCollector;
import dev.sluice.connectors.Work;
import dev.sluice.sql.Column;
import dev.sluice.sql.Values;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Public files as people really saved them, against what other readers found in them. */
class SamplesTest {
    private static final Path SAMPLES = Path.of(System.getProperty("sluice.root", "."), "../shared/samples");

    @TestFactory
    Stream<DynamicTest> everySampleReadsAsExpected() {
        assumeTrue(Files.isDirectory(SAMPLES), "the public samples are not on this machine");
        return Stream.of("csv", "xlsx")
                .map(SAMPLES::resolve)
                .flatMap(folder -> JsonMapper.shared()
                        .readTree(folder.resolve("expected.json"))
                        .valueStream()
                        .filter(entry -> !entry.get("file").asString().endsWith(".xls"))
                        .map(entry ->
                                DynamicTest.dynamicTest(entry.get("file").asString(), () -> check(folder, entry))));
    }

    private static void check(Path folder, JsonNode entry) {
        UnaryOperator<String> option = name ->
                entry.path("options").has(name) ? entry.get("options").get(name).asString() : null;
        FileRows read = open(
                folder.resolve(entry.get("file").asString()),
                settings(option.apply("sheet"), option.apply("header"), option.apply("encoding"), null));
        List<List<Object>> rows = RowCollector.all(read, Work.UNWATCHED);
        List<String> names = Column.names(read.columns());
        List<String> written =
                entry.get("columns").valueStream().map(JsonNode::asString).toList();
        assertThat(rows).hasSize(entry.get("rows").asInt());
        assertThat(names).hasSize(entry.path("column_count").asInt(written.size()));
        for (int i = 0; i < written.size(); i++) {
            if (!written.get(i).isEmpty() && written.indexOf(written.get(i)) == i) {
                assertThat(names.get(i)).isEqualTo(written.get(i));
            }
        }
        for (JsonNode number : entry.path("numbers")) {
            assertThat(new BigDecimal(((Number) cell(rows, names, number)).toString()))
                    .isEqualByComparingTo(number.get(2).asString());
        }
        for (JsonNode check : entry.get("checks")) {
            Object value = cell(rows, names, check);
            String expected = check.get(2).asString();
            JsonNode asWritten = sameCell(entry.path("dates_as_written"), check);
            if (value instanceof Number) {
                JsonNode number = sameCell(entry.path("numbers"), check);
                assertThat(new BigDecimal(value.toString()))
                        .isEqualByComparingTo(
                                number == null
                                        ? expected.replace(',', '.')
                                        : number.get(2).asString());
            } else if (value instanceof String && asWritten != null) {
                // Dates whose order no row shows are not guessed.
                assertThat(value).isEqualTo(asWritten.get(2).asString());
                assertThat(notes(read)).contains("no row tells day, month and year apart");
            } else {
                assertThat(value == null ? "" : Values.text(value, BERLIN)).isEqualTo(expected);
            }
        }
    }

    private static Object cell(List<List<Object>> rows, List<String> names, JsonNode place) {
        JsonNode column = place.get(1);
        return rows.get(place.get(0).asInt()).get(column.isInt() ? column.asInt() : names.indexOf(column.asString()));
    }

    private static JsonNode sameCell(JsonNode places, JsonNode place) {
        return places.valueStream()
                .filter(other ->
                        other.get(0).equals(place.get(0)) && other.get(1).equals(place.get(1)))
                .findFirst()
                .orElse(null);
    }
}
