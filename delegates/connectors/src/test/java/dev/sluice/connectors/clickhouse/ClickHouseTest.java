package dev.sluice.connectors.clickhouse;

import static dev.sluice.connectors.WriteMode.APPEND;
import static dev.sluice.connectors.WriteMode.REPLACE;
import static dev.sluice.connectors.database.Harness.column;
import static dev.sluice.connectors.database.Harness.failure;
import static dev.sluice.connectors.database.Harness.ids;
import static dev.sluice.connectors.database.Harness.row;
import static dev.sluice.connectors.database.Harness.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.DatabaseContract;
import dev.sluice.connectors.database.DyingWriter;
import dev.sluice.connectors.database.Harness;
import dev.sluice.connectors.database.Locks;
import dev.sluice.connectors.database.Narrow;
import dev.sluice.connectors.database.Write;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.testing.TestServers;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClickHouseTest extends DatabaseContract {
    @Override
    protected Harness open(Path folder) {
        return Harness.of(TestServers.clickhouse());
    }

    @Override
    public List<Narrow> narrowTypes() {
        return List.of(
                Narrow.of("Int8", Type.INTEGER, "-128 | 127", "-129 | 128"),
                Narrow.of("Nullable(UInt32)", Type.INTEGER, "0 | 4294967295", "-1 | 4294967296"),
                Narrow.of("UInt64", Type.decimal(20, 0), "18446744073709551615", "-1 | 18446744073709551616"),
                Narrow.of("Int128", Type.decimal(38, 0), "-" + "9".repeat(38), ""),
                Narrow.of("UInt256", Type.UNBOUNDED_DECIMAL, "12345678901234567890", "-1 | 0.5"),
                Narrow.of("Decimal(4, 2)", Type.decimal(4, 2), "-99.99 | 99.99", "100"),
                Narrow.of("Decimal(50, 2)", Type.UNBOUNDED_DECIMAL, "1.25", "1.255"),
                Narrow.of("Float32", Type.DOUBLE, "0.1 | 0 | NaN | -Infinity", "0.123456789 | 1e39"),
                Narrow.of("LowCardinality(Nullable(String))", Type.TEXT, "a | ёж", ""),
                Narrow.of("FixedString(4)", Type.TEXT, "ёж | a", "ёжи"),
                Narrow.of("Enum8('sad' = 1, 'it\\'s, ok' = 2)", Type.TEXT, "sad | it's, ok", "1"),
                Narrow.of("JSON", Type.JSON, "{\"a\":1}", ""),
                Narrow.of("Date", Type.DATE, "1970-01-01 | 2149-06-06", "1969-12-31 | 2149-06-07"),
                Narrow.of("Time", Type.TIME, "23:59:59", "10:00:00.5"),
                Narrow.of("Time64(9)", Type.TIME, "23:59:59.999999", ""),
                // The second that is refused is missing from the clocks of the server's zone.
                Narrow.of(
                        "DateTime",
                        Type.TIMESTAMP,
                        "2024-03-31T02:30 | 2024-11-03T01:30",
                        "1950-01-01T00:00 | 2024-03-10T02:30"),
                Narrow.of(
                        "DateTime64(3, 'UTC')", Type.TIMESTAMP, "1950-01-01T00:00:00.001", "2024-01-01T00:00:00.0001"),
                Narrow.of("Nullable(DateTime64(9))", Type.TIMESTAMP, "1950-01-01T00:00:00.000001", "2290-01-01T00:00"),
                Narrow.of("DateTime('Asia/Tokyo')", Type.TIMESTAMPTZ, "2106-02-07T06:28:15Z", "2106-02-07T06:28:16Z"));
    }

    @Override
    public List<String> listType() {
        return List.of("Array(Int32)", "[1,2]");
    }

    @Override
    public String series(long count) {
        return "select toInt64(number + 1) as id from numbers(" + count + ")";
    }

    @Test
    void datesBeyondItsRangeAreRefusedWithTheBounds() {
        for (String date : List.of("1899-12-31", "2300-01-01", "9999-12-31")) {
            LocalDate day = LocalDate.parse(date);
            for (RowSource rows :
                    List.of(column(Type.DATE, List.of(day)), column(Type.TIMESTAMP, List.of(day.atStartOfDay())))) {
                assertThat(failure(Code.DATA, () -> db.load(rows)))
                        .hasMessageContainingAll(
                                "\"v\"", "'" + date, "from 1900-01-01 to 2299-12-31", "Store it as text");
            }
        }
    }

    @Test
    void theServerShowsTheDigitsThatWereWritten() {
        LocalDateTime noon = LocalDateTime.parse("2026-01-15T12:00:00.123456");
        TableName unzoned = db.create("(v DateTime64(6))");
        db.write(unzoned, APPEND, column(Type.TIMESTAMP, List.of(noon)));

        for (TableName table : List.of(unzoned, db.load(db.query(unzoned)))) {
            assertThat(db.sql("select toString(v), v from " + db.quote(table)))
                    .containsExactly(row("2026-01-15 12:00:00.123456", noon));
        }
    }

    @Test
    void oneInstantReadsTheSameFromColumnsOfTwoZones() {
        Instant instant = Instant.parse("2024-11-03T06:30:00Z");
        String sql = "select toDateTime(%1$d, 'Asia/Tokyo') as a, toDateTime64(%1$d, 3, 'America/New_York') as b"
                .replace("%1$d", Long.toString(instant.getEpochSecond()));

        assertThat(db.rows(db.query(sql)))
                .containsExactly(row(instant, instant))
                .isEqualTo(db.sql(sql));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "unhex('ff')",
                "toDateTime64('2024-01-01 00:00:00.000000001', 9, 'UTC')",
                "cast('25:00:00' as Time)"
            })
    void whatNoPortableTypeHoldsFailsTheRead(String expression) {
        String sql = "select " + expression + " as v";

        assertThat(failure(Code.DATA, () -> db.rows(db.query(sql)))).hasMessageStartingWith("column \"v\" holds '");
        assertThat(failure(Code.DATA, () -> db.sql(sql))).hasMessageStartingWith("column \"v\" holds '");
    }

    @Test
    void aJoinHasTheServersMeaningUnlessAnEarlierStatementSetsAnother() {
        String orphans =
                "select p.id as parent from (select arrayJoin([1, 3]) as id) as c left join (select 1 as id) as p"
                        + " on p.id = c.id where c.id = 3";
        String nothing = "select toInt64(count()) as n, sum(toInt8(number)) as total from numbers(0)";

        assertThat(db.rows(db.query(orphans))).containsExactly(row(0L));
        assertThat(db.rows(db.query(nothing))).containsExactly(row(0L, 0L));
        assertThat(db.sql(orphans)).containsExactly(row(0L));
        assertThat(db.sql("set join_use_nulls = 1", orphans)).containsExactly(row((Object) null));
        assertThat(db.sql("select 1 as a format JSONEachRow")).containsExactly(row("{\"a\":1}"));
    }

    @Test
    void aSumBeyond64BitsFailsRatherThanWraps() {
        QueryRows huge = new QueryRows("select toInt128('9223372036854775808') as id", Harness.IDS, true);

        failure(Code.DATA, () -> db.load(huge));
        failure(Code.DATA, () -> db.rows(huge));
    }

    @Test
    void equalRowsAreKeptByATableThatDeduplicatesBlocks() {
        TableName table =
                db.create("(id Int64) engine MergeTree order by id settings non_replicated_deduplication_window = 100");
        for (boolean atomic : List.of(true, true, false, false)) {
            db.database.write(new Write(unique("a"), table, APPEND, ids(1, 1), atomic), Work.UNWATCHED);
        }
        assertThat(db.values(table)).containsExactly(1L, 1L, 1L, 1L);
    }

    @Test
    void anAppendKeepsPartitionsAndComesAfterTheOldRows() {
        TableName table = db.create("(id Int64, v String, twice Int64 materialized id * 2) engine ReplacingMergeTree"
                + " partition by id % 2 order by id");
        db.sql("insert into " + db.quote(table) + " values (1, 'old'), (2, 'old')");
        db.write(table, APPEND, db.query("select arrayJoin([2, 3]) as id, 'new' as v"));

        assertThat(db.sql("select twice, v, _partition_id from " + db.quote(table) + " final order by id"))
                .containsExactly(row(2L, "old", "1"), row(4L, "new", "0"), row(6L, "new", "1"));
    }

    @Test
    void aTableWithNoAtomicWayIsRefusedUnlessTheStepAllowsIt() {
        TableName feeding = db.load(ids(1, 1));
        TableName view = db.newName();
        db.sql("create materialized view " + db.quote(view) + " engine MergeTree order by tuple() as select id from "
                + db.quote(feeding));
        TableName log = db.create("(id Int64) engine Log");

        assertThat(failure(Code.INVALID, () -> db.write(feeding, REPLACE, ids(2, 2))))
                .hasMessageContainingAll(view.name(), "atomic to false");
        assertThat(failure(Code.INVALID, () -> db.write(log, APPEND, ids(2, 2))))
                .hasMessageContaining("its engine is Log");
        for (TableName table : List.of(feeding, log)) {
            Write write = new Write(unique("a"), table, table.equals(log) ? APPEND : REPLACE, ids(2, 2), false);
            db.database.write(write, Work.UNWATCHED);
            db.database.write(write, Work.UNWATCHED);
            assertThat(db.values(table)).containsExactly(2L);
        }
        assertThat(db.values(view)).containsExactly(2L);
    }

    @Test
    void anAppendLosesNoRowThatAnotherWriterWasToldHadLanded() {
        TableName table = db.load(ids(0, 0));
        AtomicBoolean appending = new AtomicBoolean(true);
        AtomicLong next = new AtomicLong(100);
        List<Object> landed = new CopyOnWriteArrayList<>(List.of(0L));
        CompletableFuture<?> others = Harness.inBackground(() -> Harness.together(3, writer -> {
            while (appending.get()) {
                long id = next.incrementAndGet();
                String rows = List.of("settings async_insert = 0 values (%s)", "values (%s)", "select %s + sleep(0.1)")
                        .get(writer);
                try {
                    db.sql("insert into " + db.quote(table) + " " + rows.formatted(id));
                    landed.add(id);
                } catch (SluiceException fencedOut) {
                    assertThat(fencedOut.sql()).startsWith("insert");
                }
            }
            return writer;
        }));
        for (long id = 1; id <= 8; id++) {
            db.write(table, APPEND, ids(id, id));
            landed.add(id);
        }
        appending.set(false);
        others.join();

        assertThat(db.values(table)).hasSizeGreaterThan(9).containsExactlyInAnyOrderElementsOf(landed);
    }

    @Test
    void anAppendKilledBehindItsFenceIsRetriedOnce() throws Exception {
        TableName table = db.load(ids(1, 2));
        String activation = unique("a");
        DyingWriter.die(db, activation, table, APPEND, "exchange");

        assertThat(db.values(table)).containsExactlyInAnyOrder(1L, 2L);
        db.write(activation, table, APPEND, ids(3, 3));
        db.sql("insert into " + db.quote(table) + " values (4)");
        assertThat(db.values(table)).containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
        assertThat(db.scratch()).isEmpty();
    }

    @Test
    void aFenceThatADeadWriterLeftLapses() {
        TableName table = db.load(ids(1, 1));
        String insert = "insert into " + db.quote(table) + " settings async_insert = 0 values (2)";
        ClickHouseSession session = ((ClickHouseDatabase) db.database).session();
        new Fence(session, new ClickHouseCatalog(new ClickHouseTypes()), table).raise(Work.UNWATCHED);
        assertThat(failure(Code.DATA, () -> db.sql(insert))).hasMessageContaining(Fence.NAME);

        Locks.await(() -> catchThrowable(() -> db.sql(insert)) == null, Duration.ofMinutes(1), Work.UNWATCHED);
        assertThat(db.values(table)).containsExactlyInAnyOrder(1L, 2L);
    }

    @Test
    void aWriteThatDiedJustAfterItsExchangeIsNotRepeated() {
        TableName table = db.load(ids(1, 1));
        String activation = unique("a");
        db.write(activation, table, APPEND, ids(2, 2));
        db.sql("alter table _sluice._sluice_marks delete where done and activation = '" + activation
                + "' settings mutations_sync = 1");
        db.write(table, APPEND, ids(3, 3));

        assertThat(db.write(activation, table, APPEND, ids(2, 2))).isEqualTo(1);
        assertThat(db.values(table)).containsExactlyInAnyOrder(1L, 2L, 3L);
    }
}
