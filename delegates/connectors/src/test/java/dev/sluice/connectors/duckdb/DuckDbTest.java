package dev.sluice.connectors.duckdb;

import static dev.sluice.connectors.WriteMode.APPEND;
import static dev.sluice.connectors.WriteMode.REPLACE;
import static dev.sluice.connectors.database.Harness.failure;
import static dev.sluice.connectors.database.Harness.ids;
import static dev.sluice.connectors.database.Harness.row;
import static dev.sluice.connectors.database.Harness.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.database.DatabaseContract;
import dev.sluice.connectors.database.Databases;
import dev.sluice.connectors.database.DyingWriter;
import dev.sluice.connectors.database.Harness;
import dev.sluice.connectors.database.Narrow;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbTest extends DatabaseContract {
    private Path folder;

    @Override
    protected Harness open(Path folder) {
        this.folder = folder;
        return Harness.of(folder.resolve(".sluice/warehouse.duckdb"));
    }

    @Override
    public List<Narrow> narrowTypes() {
        return List.of(
                Narrow.of("tinyint", Type.INTEGER, "-128 | 127", "-129 | 128"),
                Narrow.of("uinteger", Type.INTEGER, "0 | 4294967295", "-1 | 4294967296"),
                Narrow.of("ubigint", Type.decimal(20, 0), "18446744073709551615", "-1 | 18446744073709551616"),
                Narrow.of("hugeint", Type.decimal(38, 0), "-" + "9".repeat(38), ""),
                Narrow.of("decimal(4, 2)", Type.decimal(4, 2), "-99.99 | 99.99", "100.00"),
                Narrow.of("float", Type.DOUBLE, "0.1 | 0 | NaN | -Infinity", "0.123456789 | 1e39 | 1e-60"),
                Narrow.of("enum('sad', 'it''s ok')", Type.TEXT, "sad | it's ok", "SAD"),
                Narrow.of("date", Type.DATE, "-4713-11-23 | 9999-12-31", ""),
                Narrow.of("time_ns", Type.TIME, "23:59:59.999999", ""),
                Narrow.of("timestamp_s", Type.TIMESTAMP, "0001-01-01T00:00:01", "2024-01-01T00:00:00.5"),
                Narrow.of("timestamp_ns", Type.TIMESTAMP, "2024-01-01T00:00:00.000001", "2300-01-01T00:00"));
    }

    @Override
    public List<String> listType() {
        return List.of("integer[]", "[1, 2]");
    }

    @Override
    public String series(long count) {
        return "select range + 1 as id from range(" + count + ")";
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date 'infinity'",
                "timestamp '-infinity'",
                "time '24:00:00'",
                "timestamp_ns '2024-01-01 00:00:00.000000001'"
            })
    void whatNoPortableTypeHoldsFailsTheRead(String literal) {
        String sql = "select " + literal + " as v";

        assertThat(failure(Code.DATA, () -> db.rows(db.query(sql))))
                .hasMessageStartingWith("column \"v\" holds " + literal.substring(literal.indexOf('\'')));
        assertThat(failure(Code.DATA, () -> db.sql(sql))).hasMessageStartingWith("column \"v\" holds ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select * from read_csv('%s/secret.csv')",
                "select * from '%s/secret.csv'",
                "select * from glob('%s/*')",
                "select * from \"read_blob\" /**/ ('%s/.sluice/warehouse.duckdb')",
                "select 1; copy (select 1) to '%s/.sluice/warehouse.duckdb' (use_tmp_file false)",
                "attach '%s/other.duckdb'",
                "install httpfs",
                "set enable_external_access = true",
                "set lock_configuration = false"
            })
    void nativeSqlReachesNoFile(String template) throws IOException {
        Files.writeString(folder.resolve("secret.csv"), "a\n1\n");
        String sql = template.replace("%s", folder.toString());

        failure(Code.INVALID, () -> db.sql(sql));
        failure(Code.INVALID, () -> db.database.execute(unique("a"), List.of(sql), Work.UNWATCHED));
        failure(Code.INVALID, () -> db.database.describe(sql));
    }

    @Test
    void aSchemaMayHaveTheNameOfTheFile() {
        for (String schema : List.of("warehouse", "memory", "temp", "system")) {
            TableName table = new TableName(schema, "sales");
            if (schema.equals("temp") || schema.equals("system")) {
                assertThat(failure(Code.INVALID, () -> db.write(table, REPLACE, ids(1, 1))))
                        .hasMessageContaining(schema);
            } else {
                db.write(table, REPLACE, ids(1, 1));
                assertThat(db.sql("select id from " + schema + ".sales")).containsExactly(row(1L));
            }
        }
    }

    @Test
    void replaceKeepsIndexesAndKeysAreEnforced() {
        TableName table = db.load(ids(1, 2));
        db.sql("create unique index " + unique("i") + " on " + db.quote(table) + " (id)");
        db.write(table, REPLACE, ids(2, 3));

        failure(Code.DATA, () -> db.write(table, APPEND, ids(3, 4)));
        assertThat(db.values(table)).containsExactlyInAnyOrder(2L, 3L);
    }

    @Test
    void executeIsAllOrNoneAndLeavesNoState() {
        TableName table = db.load(ids(1, 1));
        String insert = "insert into " + db.quote(table) + " values (2)";

        failure(
                Code.DATA,
                () -> db.database.execute(unique("a"), List.of(insert, "select cast('x' as int)"), Work.UNWATCHED));
        db.database.execute(
                unique("a"), List.of("set global TimeZone = 'Asia/Tokyo'", insert, "checkpoint"), Work.UNWATCHED);
        assertThat(db.values(table)).containsExactlyInAnyOrder(1L, 2L);
        assertThat(db.sql("select current_setting('TimeZone')")).containsExactly(row("Europe/Berlin"));
    }

    @Test
    void aKilledReplaceLeavesTheFileAsItWas() throws Exception {
        try (Harness own = Harness.of(folder.resolve("killed.duckdb"))) {
            TableName table = own.load(ids(1, 2));
            own.database.close();
            DyingWriter.die(own, "killed", table, REPLACE, "alter table");

            assertThat(own.values(table)).containsExactlyInAnyOrder(1L, 2L);
            assertThat(own.write("killed", table, REPLACE, ids(3, 3))).isEqualTo(1);
            assertThat(own.scratch()).isEmpty();
        }
    }

    @Test
    void nothingIsCreatedUntilItIsWrittenTo() {
        Path file = folder.resolve("unused/warehouse.duckdb");
        Databases.embedded("warehouse", file, false, ZoneOffset.UTC).close();
        try (Database readOnly = Databases.embedded("warehouse", file, true, ZoneOffset.UTC)) {
            assertThat(readOnly.tables()).isEmpty();
        }
        assertThat(file.getParent()).doesNotExist();
    }

    @Test
    void aDatabaseInMemoryIsPrivateAndRemovesItsFolder() {
        Path spill;
        try (Database first = Databases.inMemory("first", ZoneOffset.UTC);
                Database second = Databases.inMemory("second", ZoneOffset.ofHours(3))) {
            Harness.sql(first, "create table t as select 1");
            spill = Path.of((String) Harness.sql(first, "select current_setting('temp_directory')")
                    .get(0)
                    .get(0));

            assertThat(spill).isDirectory();
            assertThat(second.tables()).isEmpty();
            assertThat(Harness.sql(second, "select hour(to_timestamp(0))")).containsExactly(row(3L));
        }
        assertThat(spill).doesNotExist();
    }
}
