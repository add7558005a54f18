package dev.sluice.connectors.database;

import static dev.sluice.connectors.WriteMode.APPEND;
import static dev.sluice.connectors.database.Harness.IDS;
import static dev.sluice.connectors.database.Harness.failure;
import static dev.sluice.connectors.database.Harness.ids;
import static dev.sluice.connectors.database.Harness.row;
import static dev.sluice.connectors.database.Harness.unique;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowCollector;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.ValueWriter;
import dev.sluice.connectors.Work;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.TableName;
import dev.sluice.sql.dialect.Dialect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Reads, native SQL, cancels and read-only connections. */
public interface QueryContract {
    Harness db();

    /** Native SQL for the column {@code id}, from 1 up to the count. */
    String series(long count);

    @Test
    default void aReadKeepsItsOrderAndReportsItsProgress() {
        AtomicLong moved = new AtomicLong();
        List<String> sent = new ArrayList<>();
        Work work = new Work() {
            @Override
            public void moved(long rows) {
                moved.addAndGet(rows);
            }

            @Override
            public void sending(String sql) {
                sent.add(sql);
            }
        };
        String sql = "with s as (" + series(200_000) + ") select s.id as id from s order by s.id desc -- last first";
        List<List<Object>> rows = RowCollector.all(db().database.read(new QueryRows(sql, IDS, false)), work);

        assertThat(rows)
                .isEqualTo(LongStream.range(0, 200_000)
                        .mapToObj(i -> row(200_000 - i))
                        .toList());
        assertThat(moved).hasValue(200_000);
        assertThat(sent).singleElement().asString().contains(sql);
    }

    @Test
    default void anErrorInMidResultFailsTheReadAndIsNeverTakenForRows() {
        String refusal = db().database
                .dialect()
                .guarded("7", "bigint", "s.id = 900000", new Dialect.Refusal("row ", "cast(s.id as text)", " is bad."));
        QueryRows query =
                new QueryRows("select " + refusal + " as id from (" + series(1_000_000) + ") as s", IDS, false);
        Set<Object> seen = new HashSet<>();
        RowWriter out = new ValueWriter(IDS) {
            @Override
            protected void value(int column, Object value) {
                seen.add(value);
            }

            @Override
            protected void row() {}
        };

        assertThat(failure(Code.DATA, () -> db().database.read(query).writeTo(out, Work.UNWATCHED)))
                .hasMessage("row '900000' is bad.");
        assertThat(seen).isSubsetOf(7L);
        assertThat(failure(Code.DATA, () -> db().database.query(List.of(query.sql()), columns -> out, Work.UNWATCHED)))
                .hasMessage("row '900000' is bad.");
    }

    @Test
    default void aWritersFailureEndsAnEndlessRead() {
        SluiceException full = SluiceException.data("the file is full");
        RowWriter out = new ValueWriter(IDS) {
            @Override
            protected void value(int column, Object value) {}

            @Override
            protected void row() {
                throw full;
            }
        };
        RowSource endless = db().database.read(new QueryRows(series(1L << 50), IDS, false));

        assertThat(failure(Code.DATA, () -> endless.writeTo(out, Work.UNWATCHED)))
                .isSameAs(full);
        assertThat(db().sql("select 1")).containsExactly(row(1L));
    }

    @Test
    default void aCancelStopsTheStatement() {
        TableName table = db().load(ids(1, 1));
        QueryRows endless = new QueryRows("select max(s.id % 7) as id from (" + series(1L << 50) + ") as s", IDS, true);
        List<Consumer<Work>> actions = List.of(
                work -> db().database.write(new Write(unique("a"), table, APPEND, endless, true), work),
                work -> RowCollector.all(db().database.read(endless), work));

        for (Consumer<Work> action : actions) {
            List<Runnable> cancels = new CopyOnWriteArrayList<>();
            AtomicBoolean started = new AtomicBoolean();
            Work work = new Work() {
                @Override
                public void sending(String sql) {
                    started.set(sql.contains(endless.sql()));
                }

                @Override
                public Registration onCancel(Runnable cancel) {
                    cancels.add(cancel);
                    return () -> cancels.remove(cancel);
                }
            };
            CompletableFuture<?> running =
                    Harness.inBackground(() -> failure(Code.CANCELLED, () -> action.accept(work)));
            // One cancel must do, even when it comes before the statement has reached the server.
            Locks.await(() -> started.get() && !cancels.isEmpty(), Duration.ofMinutes(1), Work.UNWATCHED);
            cancels.forEach(Runnable::run);
            running.join();
        }
        assertThat(db().values(table)).containsExactly(1L);
    }

    @Test
    default void aRefusalThatWasNotRaisedDoesNotHideTheRealError() {
        String refusal = db().database
                .dialect()
                .guarded("s.missing", "bigint", "s.id = 9", new Dialect.Refusal("a", "'b'", "c"));
        String sql = "select " + refusal + " as id from (" + series(1) + ") as s";

        assertThat(failure(Code.INVALID, () -> db().rows(new QueryRows(sql, IDS, false))))
                .hasMessageContaining("missing");
    }

    @Test
    default void sqlIsSentAsItIs() {
        String text = "? {d '2024-01-01'} {x:Int8} $1 \\ ;";
        String sql = "select " + db().database.dialect().string(text) + " as \"a?\"";

        assertThat(db().sql(sql)).containsExactly(row(text));
        assertThat(db().rows(db().query(sql))).containsExactly(row(text));
        assertThat(db().database.describe(sql + ";\n")).map(StoredColumn::name).containsExactly("a?");
    }

    @Test
    default void aMegabyteOfSqlRuns() {
        String list = LongStream.range(0, 80_000)
                .mapToObj(i -> Long.toString(i * 1_000_000_000_003L + 3))
                .collect(joining(", "));
        String sql = "select s.id as id from (" + series(5) + ") as s where s.id in (" + list + ")";

        assertThat(db().rows(new QueryRows(sql, IDS, false))).containsExactly(row(3L));
    }

    @Test
    default void aWrongQueryIsInvalidAndSaysWhyInOneLine() {
        for (String sql :
                List.of("selec 1", "select * from nowhere", "select nothing_such(1)", "select 1 as a, 2 as \"A\"")) {
            SluiceException failure = failure(Code.INVALID, () -> db().database.describe(sql));
            assertThat(failure.getMessage()).matches("[a-z].{10,300}").doesNotContain("Exception", "version");
            assertThat(failure.sql()).contains(sql);
        }
    }

    @Test
    default void executeHappensOnceAndCountsItsRows() {
        TableName table = db().load(ids(1, 1));
        String activation = unique("a");
        List<String> statements = List.of("insert into " + db().quote(table) + " values (2), (3)", "select 1");

        assertThat(Harness.together(3, i -> db().database.execute(activation, statements, Work.UNWATCHED)))
                .containsOnly(OptionalLong.of(2));
        assertThat(db().values(table)).containsExactlyInAnyOrder(1L, 2L, 3L);
    }

    @Test
    default void statementsShareASessionThatNoLaterOneSees() {
        assertThat(db().sql(
                                "create temporary table scrap (id bigint)",
                                "insert into scrap values (5)",
                                "select id, id from scrap"))
                .containsExactly(row(5L, 5L));
        failure(Code.INVALID, () -> db().sql("select * from scrap"));
    }

    @Test
    default void aReadOnlyConnectionReadsAndChangesNothing() {
        TableName table = db().load(ids(1, 1));
        String insert = "insert into " + db().quote(table) + " values (2)";
        try (Database readOnly = db().openReadOnly()) {
            for (Runnable write : List.<Runnable>of(
                    () -> readOnly.write(new Write(unique("a"), table, APPEND, ids(2, 2), true), Work.UNWATCHED),
                    () -> readOnly.stage("key", ids(2, 2), Work.UNWATCHED),
                    () -> readOnly.truncate(unique("a"), table, Work.UNWATCHED),
                    () -> readOnly.execute(unique("a"), List.of(insert), Work.UNWATCHED),
                    () -> Harness.sql(readOnly, insert),
                    () -> Harness.sql(readOnly, "drop table " + db().quote(table)))) {
                assertThat(failure(Code.INVALID, write)).hasMessageStartingWith("connection \"test\" is read-only.");
            }
            assertThatThrownBy(() -> Harness.sql(readOnly, "commit", insert)).isInstanceOf(SluiceException.class);
            assertThatThrownBy(() -> Harness.sql(readOnly, "commit; " + insert)).isInstanceOf(SluiceException.class);
            assertThat(RowCollector.all(readOnly.read(db().query(table)), Work.UNWATCHED))
                    .containsExactly(row(1L));
            assertThat(Harness.sql(readOnly, "select id from " + db().quote(table)))
                    .containsExactly(row(1L));
        }
    }
}
