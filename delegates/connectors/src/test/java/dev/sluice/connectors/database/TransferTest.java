package dev.sluice.connectors.database;

import static dev.sluice.connectors.database.Harness.column;
import static dev.sluice.connectors.database.Harness.comparable;
import static dev.sluice.connectors.database.Harness.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sluice.connectors.RowSource;
import dev.sluice.sql.Column;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.testing.TestServers;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Rows from each database into each. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TransferTest {
    private Harness postgres;
    private List<Harness> all;

    @BeforeAll
    void connect(@TempDir Path folder) {
        postgres = Harness.of(TestServers.postgres());
        all = List.of(postgres, Harness.of(TestServers.clickhouse()), Harness.of(folder.resolve("warehouse.duckdb")));
    }

    @AfterAll
    void disconnect() {
        all.forEach(Harness::close);
    }

    @TestFactory
    Stream<DynamicTest> edgeAndRandomRowsArriveUnchanged() {
        List<List<Object>> rows = Stream.concat(Samples.edges().stream(), Samples.random(20_240_229, 3000).stream())
                .toList();
        List<List<String>> expected = comparable(rows);
        return all.stream().flatMap(from -> {
            RowSource source = from.database.read(from.query(from.load(Harness.source(Samples.COLUMNS, rows))));
            return all.stream()
                    .map(to -> dynamicTest(
                            from.database.dialect() + " to " + to.database.dialect(),
                            () -> assertThat(comparable(to.rows(to.load(source))))
                                    .isEqualTo(expected)));
        });
    }

    @Test
    void aNumericWithNoScaleKeepsAllItsDecimalsOrFails() {
        BigDecimal fine = new BigDecimal("0.1234567890123456789");
        RowSource fits = postgres.database.read(postgres.query("select cast(0.123456 as numeric) as v"));
        RowSource tooFine = column(Type.UNBOUNDED_DECIMAL, List.of(fine));

        assertThat(postgres.values(postgres.load(tooFine))).containsExactly(fine);
        for (Harness to : all.subList(1, all.size())) {
            assertThat(to.values(to.load(fits))).containsExactly(new BigDecimal("0.123456000000000000"));
            assertThat(failure(Code.DATA, () -> to.load(tooFine))).hasMessageContaining("\"v\"", fine.toPlainString());
        }
    }

    @Test
    void aStreamOfManyBatchesArrivesWhole() {
        for (Harness to : all) {
            TableName table = to.load(
                    Harness.source(List.of(new Column("id", Type.INTEGER), new Column("pad", Type.TEXT)), out -> {
                        String pad = "x".repeat(1000);
                        for (long id = 1; id <= 30_000; id++) {
                            out.writeInteger(id);
                            out.writeText(pad);
                            out.endRow();
                        }
                    }));
            assertThat(to.sql("select count(distinct id) = 30000 and count(*) = 30000 from " + to.quote(table))
                            .get(0)
                            .get(0))
                    .isIn(true, 1L);
        }
    }
}
