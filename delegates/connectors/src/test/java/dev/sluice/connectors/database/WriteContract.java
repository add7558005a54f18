package dev.sluice.connectors.database;

import static dev.sluice.connectors.WriteMode.APPEND;
import static dev.sluice.connectors.WriteMode.REPLACE;
import static dev.sluice.connectors.database.Harness.IDS;
import static dev.sluice.connectors.database.Harness.failure;
import static dev.sluice.connectors.database.Harness.ids;
import static dev.sluice.connectors.database.Harness.row;
import static dev.sluice.connectors.database.Harness.source;
import static dev.sluice.connectors.database.Harness.together;
import static dev.sluice.connectors.database.Harness.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.RowValues;
import dev.sluice.connectors.ValueWriter;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.sql.Column;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.sql.dialect.Dialect;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** Every write is atomic, and happens once. */
public interface WriteContract {
    Harness db();

    /** Sluice's own tables are replaced in another way than those with keys and defaults. */
    private List<TableName> bothKindsOfTable(long lastId) {
        TableName keyed = db().create("(id bigint primary key, note text default 'n')");
        db().write(keyed, APPEND, ids(1, lastId));
        return List.of(db().load(ids(1, lastId)), keyed);
    }

    private QueryRows select(String expression, TableName table, boolean summarizes) {
        return new QueryRows("select " + expression + " as id from " + db().quote(table) + " as t", IDS, summarizes);
    }

    @Test
    default void rowsMayComeFromTheTargetItself() {
        for (TableName table : bothKindsOfTable(2)) {
            assertThat(db().write(table, REPLACE, select("t.id + 1", table, false)))
                    .isEqualTo(2);
            assertThat(db().write(table, APPEND, select("t.id + 10", table, false)))
                    .isEqualTo(2);
            assertThat(db().write(table, REPLACE, db().database.read(select("t.id + 1", table, false))))
                    .isEqualTo(4);
            assertThat(db().values(table)).containsExactlyInAnyOrder(3L, 4L, 13L, 14L);

            db().write(table, APPEND, select("sum(t.id)", table, true));
            db().write(table, REPLACE, select("max(t.id)", table, true));
            assertThat(db().values(table)).containsExactly(34L);
        }
    }

    @Test
    default void aRepeatChangesNothingEvenAfterLaterWrites() {
        TableName table = db().newName();
        String first = unique("a");
        String second = unique("a");
        String emptying = unique("a");
        db().write(first, table, REPLACE, ids(1, 3));
        db().database.truncate(emptying, table, Work.UNWATCHED);
        db().write(second, table, APPEND, ids(4, 5));
        db().write(table, APPEND, ids(4, 5));

        try (Harness restarted = db().another()) {
            assertThat(restarted.write(first, table, REPLACE, ids(1, 9))).isEqualTo(3);
            assertThat(restarted.write(second, table, APPEND, ids(1, 9))).isEqualTo(2);
            restarted.database.truncate(emptying, table, Work.UNWATCHED);
        }
        assertThat(db().values(table)).containsExactlyInAnyOrder(4L, 5L, 4L, 5L);
    }

    @Test
    default void racingRepeatsWriteOnce() {
        TableName table = db().load(ids(1, 1));
        String activation = unique("a");

        assertThat(together(4, i -> {
                    try (Harness own = db().another()) {
                        return own.write(activation, table, APPEND, ids(2, 3));
                    }
                }))
                .containsOnly(2L);
        assertThat(db().values(table)).containsExactlyInAnyOrder(1L, 2L, 3L);
    }

    @Test
    default void writersThatCreateOneSchemaAndTableAtOnceAllLand() {
        String schema = unique("Схема");
        together(6, i -> {
            try (Harness own = db().another()) {
                return own.write(new TableName(schema, "t" + (i % 2)), APPEND, ids(i, i));
            }
        });

        assertThat(db().values(new TableName(schema, "t0"))).containsExactlyInAnyOrder(0L, 2L, 4L);
        assertThat(db().values(new TableName(schema, "t1"))).containsExactlyInAnyOrder(1L, 3L, 5L);
    }

    @Test
    default void sixteenStepsEachHoldAReaderAndAWriter() {
        RowSource rows = db().database.read(db().query(db().load(ids(1, 3))));
        CountDownLatch allInside = new CountDownLatch(16);
        RowSource meeting = source(
                IDS,
                out -> rows.writeTo(
                        new ValueWriter(IDS) {
                            @Override
                            protected void value(int column, Object value) {
                                RowValues.write(out, value);
                            }

                            @Override
                            protected void row() {
                                allInside.countDown();
                                assertThat(Locks.await(
                                                () -> allInside.getCount() == 0, Duration.ofMinutes(1), Work.UNWATCHED))
                                        .isTrue();
                                out.endRow();
                            }
                        },
                        Work.UNWATCHED));

        assertThat(together(16, i -> db().values(db().load(meeting)))).containsOnly(List.of(1L, 2L, 3L));
    }

    @Test
    default void readersSeeWholeVersionsWhileTwoWritersReplace() {
        for (TableName table : bothKindsOfTable(500)) {
            QueryRows count = select("count(*)", table, true);
            QueryRows fiveHundred = db().query(db().load(ids(1001, 1500)));
            CompletableFuture<?> writers = Harness.inBackground(() -> together(2, writer -> {
                for (int round = 0; round < 5; round++) {
                    db().write(table, REPLACE, writer == 0 ? ids(1, 500) : fiveHundred);
                }
                return writer;
            }));
            Set<List<List<Object>>> seen = new HashSet<>();
            do {
                seen.add(db().rows(count));
            } while (!writers.isDone());
            writers.join();
            seen.add(db().rows(count));

            assertThat(seen).containsExactly(List.of(row(500L)));
        }
    }

    @Test
    default void aFailedWriteLeavesNothingBehindAndMayBeRetried() {
        SluiceException broken = SluiceException.data("line 9 is broken");
        RowSource failing = source(IDS, out -> {
            ids(10, 20_000).writeTo(out, Work.UNWATCHED);
            throw broken;
        });
        TableName missing = new TableName(unique("s"), "t");
        assertThat(failure(Code.DATA, () -> db().write(missing, APPEND, failing)))
                .isSameAs(broken);
        assertThat(db().database.table(missing)).isEmpty();

        for (TableName table : bothKindsOfTable(2)) {
            String activation = unique("a");
            String refusal = db().database
                    .dialect()
                    .guarded(
                            "t.id + 5",
                            "bigint",
                            "t.id = 2",
                            new Dialect.Refusal("no ", "cast(t.id as text)", ", it's \\ bad."));
            QueryRows refused = select(refusal, table, false);
            for (WriteMode mode : WriteMode.values()) {
                assertThat(failure(Code.DATA, () -> db().write(activation, table, mode, failing)))
                        .isSameAs(broken);
                SluiceException failure = failure(Code.DATA, () -> db().write(activation, table, mode, refused));
                assertThat(failure).hasMessage("no '2', it's \\ bad.");
                assertThat(failure.sql()).contains(refusal);
            }
            assertThat(db().scratch()).isEmpty();
            db().write(activation, table, APPEND, ids(3, 3));
            assertThat(db().values(table)).containsExactlyInAnyOrder(1L, 2L, 3L);
        }
    }

    @Test
    default void replaceKeepsViewsAndDefaults() {
        List<TableName> tables = bothKindsOfTable(1);
        for (TableName table : tables) {
            TableName view = db().newName();
            db().sql("create view " + db().quote(view) + " as select id from " + db().quote(table));
            db().write(table, REPLACE, ids(7, 7));

            assertThat(db().values(view)).containsExactly(7L);
            assertThat(db().database.table(view).orElseThrow().view()).isTrue();
            assertThat(failure(Code.INVALID, () -> db().write(view, APPEND, ids(1, 1))))
                    .hasMessageContaining("is a view");
        }
        assertThat(db().rows(tables.get(1))).containsExactly(row(7L, "n"));
        assertThat(tables)
                .map(table -> db().database.table(table).orElseThrow().madeBySluice())
                .containsExactly(true, false);
    }

    @Test
    default void aNewColumnIsAddedWithItsRowsOrNotAtAll() {
        TableName table = db().load(ids(1, 1));
        List<Column> wider = List.of(new Column("price", Type.decimal(3, 1)), new Column("id", Type.INTEGER));

        failure(Code.DATA, () -> db().write(table, APPEND, source(wider, List.of(row(new BigDecimal("0.25"), 2L)))));
        assertThat(db().rows(table)).containsExactly(row(1L));

        db().write(table, APPEND, source(wider, List.of(row(new BigDecimal("0.5"), 2L))));
        assertThat(db().rows(table)).containsExactlyInAnyOrder(row(1L, null), row(2L, new BigDecimal("0.5")));

        db().write(
                        table,
                        REPLACE,
                        db().query("select max(t.id) as id, 'x' as tag from " + db().quote(table) + " as t"));
        assertThat(db().rows(table)).containsExactly(row(2L, null, "x"));
    }

    @Test
    default void stagingStartsAfreshIsHiddenAndIsDroppedByPrefix() {
        Database database = db().database;
        String run = unique("run") + "_";
        database.stage(run + "a", ids(1, 5), Work.UNWATCHED);
        Database.Staged again = database.stage(run + "a", ids(8, 9), Work.UNWATCHED);
        Database.Staged other = database.stage(unique("other"), db().query(again.table()), Work.UNWATCHED);

        assertThat(again.rows()).isEqualTo(2);
        assertThat(database.tables()).noneMatch(table -> table.toString().contains("_sluice"));
        database.dropStaging(run);
        assertThat(database.table(again.table())).isEmpty();
        assertThat(db().values(other.table())).containsExactlyInAnyOrder(8L, 9L);
    }

    @Test
    default void namesMatchIgnoringCase() {
        TableName stored = new TableName(unique("Отчёты"), "Sales Item");
        TableName typed = new TableName(stored.schema().toUpperCase(Locale.ROOT), "SALES ITEM");
        TableName plain = db().load(ids(1, 1));
        db().write(stored, REPLACE, ids(1, 1));

        assertThat(db().database.resolve(typed)).isEqualTo(stored);
        assertThat(db().database.resolve(new TableName(typed.schema(), "New")))
                .isEqualTo(new TableName(stored.schema(), "New"));
        assertThat(db().database.tables()).contains(stored, new TableName(null, plain.name()));
        assertThat(failure(
                        Code.INVALID,
                        () -> db().database
                                .truncate(unique("a"), new TableName(stored.schema(), "Sale Item"), Work.UNWATCHED)))
                .hasMessageEndingWith("Did you mean \"Sales Item\"?");
    }
}
