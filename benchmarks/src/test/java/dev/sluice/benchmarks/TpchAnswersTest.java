package dev.sluice.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** TPC-H's queries give the answers that come with the data generator, on every database. */
class TpchAnswersTest {
    private static Bench bench;

    @BeforeAll
    static void load() throws IOException {
        bench = new Bench();
        TpchQueries.load(bench, 0.01);
    }

    @AfterAll
    static void close() throws IOException {
        bench.close();
    }

    static IntStream queries() {
        return IntStream.rangeClosed(1, TpchQueries.COUNT);
    }

    @ParameterizedTest
    @MethodSource("queries")
    void aQueryGivesThePublishedRows(int query) {
        List<String[]> expected = TpchQueries.resource("q" + query + ".result")
                .lines()
                .skip(1)
                .map(line -> line.split("\\|"))
                .toList();
        for (String connection : Bench.CONNECTIONS) {
            List<List<Object>> rows = bench.query(connection, TpchQueries.text(query), false);

            assertThat(rows).as(connection).hasSameSizeAs(expected);
            for (int i = 0; i < rows.size(); i++) {
                String[] cells = expected.get(i);
                List<Object> row = rows.get(i);
                assertThat(IntStream.range(0, row.size()).mapToObj(c -> like(cells[c], row.get(c))))
                        .as(connection)
                        .containsExactly(cells);
            }
        }
    }

    /** The published means and ratios are rounded, so a double is compared at their digits. */
    private static String like(String published, Object value) {
        if (!(value instanceof Number)) {
            return String.valueOf(value).equals(published)
                    ? published
                    : String.valueOf(value).strip();
        }
        BigDecimal wanted = new BigDecimal(published);
        BigDecimal found = new BigDecimal(value.toString());
        BigDecimal compared = value instanceof Double ? found.setScale(wanted.scale(), RoundingMode.HALF_UP) : found;
        return compared.compareTo(wanted) == 0 ? published : found.toPlainString();
    }
}
