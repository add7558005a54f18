package dev.sluice.connectors.database;

import static dev.sluice.connectors.WriteMode.APPEND;
import static dev.sluice.connectors.WriteMode.REPLACE;
import static dev.sluice.connectors.database.Harness.column;
import static dev.sluice.connectors.database.Harness.comparable;
import static dev.sluice.connectors.database.Harness.failure;
import static dev.sluice.connectors.database.Harness.row;
import static dev.sluice.connectors.database.Harness.source;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.sql.Column;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import dev.sluice.sql.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A value arrives unchanged, or the write fails and names it. */
public interface TypeContract {
    Harness db();

    List<Narrow> narrowTypes();

    /** A native type of integers in a list, and its text for the list of 1 and 2. */
    List<String> listType();

    @Test
    default void everyTypeKeepsItsEdgeValuesThroughStreamsQueriesAndStaging() {
        TableName streamed = db().load(source(Samples.COLUMNS, Samples.edges()));
        TableName queried = db().load(db().query(streamed));
        TableName staged = db().database
                .stage(Harness.unique("edges"), db().query(queried), Work.UNWATCHED)
                .table();

        for (TableName table : List.of(streamed, queried, staged)) {
            assertThat(db().query(table).columns()).isEqualTo(Samples.COLUMNS);
            assertThat(comparable(db().rows(table))).isEqualTo(comparable(Samples.edges()));
        }
    }

    @Test
    default void aNativeResultHasTheSameValuesAsABulkRead() {
        TableName table = db().load(source(Samples.COLUMNS, Samples.edges()));
        String columns = Samples.COLUMNS.stream()
                .filter(column -> !column.type().is(Kind.BINARY))
                .map(column -> db().database.dialect().quote(column.name()))
                .collect(joining(", "));
        String sql = "select " + columns + " from " + db().quote(table);

        assertThat(comparable(db().sql(sql))).hasSize(4).isEqualTo(comparable(db().rows(db().query(sql))));
    }

    @TestFactory
    default Stream<DynamicTest> aNarrowTypeHoldsWhatFitsAndRefusesTheRestByName() {
        return narrowTypes().stream()
                .map(narrow -> dynamicTest(narrow.nativeType(), () -> {
                    TableName table = db().create("(v " + narrow.nativeType() + ")");
                    assertThat(db().query(table).columns()).containsExactly(new Column("v", narrow.type()));
                    RowSource held = column(narrow.carrier(), narrow.held());
                    db().write(table, APPEND, held);
                    db().write(table, APPEND, db().query(db().load(held)));

                    for (Object value : narrow.refused()) {
                        RowSource bad = column(narrow.carrier(), List.of(value));
                        for (Rows rows : List.of(bad, db().query(db().load(bad)))) {
                            String message = failure(Code.DATA, () -> db().write(table, REPLACE, rows))
                                    .getMessage();
                            assertThat(message)
                                    .startsWith("column \"v\" of " + table + " cannot hold '")
                                    .endsWith("Widen the column, or round or filter out the value.");
                            if (narrow.type().isExact()
                                    || narrow.type().is(Kind.TEXT)
                                    || narrow.type().is(Kind.DATE)) {
                                assertThat(message).contains("'" + Values.text(value, Harness.ZONE));
                            }
                        }
                    }
                    assertThat(db().values(table))
                            .containsExactlyInAnyOrderElementsOf(
                                    Stream.concat(narrow.held().stream(), narrow.held().stream())
                                            .toList());
                }));
    }

    @Test
    default void nullIsRefusedByAColumnThatTakesNone() {
        TableName table = db().create("(v bigint not null)");
        RowSource nulls = column(Type.INTEGER, row(1L, null));

        assertThat(db().database.table(table).orElseThrow().columns().get(0).required())
                .isTrue();
        for (Rows rows : List.of(nulls, db().query(db().load(nulls)))) {
            assertThat(failure(Code.DATA, () -> db().write(table, APPEND, rows)))
                    .hasMessageStartingWith("column \"v\" of " + table + " cannot hold 'NULL': it takes no NULL.");
        }
        assertThat(db().values(table)).isEmpty();
    }

    @Test
    default void aStreamsDecimalIsPaddedButNeverRounded() {
        List<Column> money = List.of(new Column("v", Type.decimal(5, 2)));
        Function<long[], RowSource> decimal = parts -> source(money, out -> {
            out.writeDecimal(parts[0], (int) parts[1]);
            out.endRow();
        });
        TableName table = db().load(decimal.apply(new long[] {7, 0}));
        db().write(table, APPEND, decimal.apply(new long[] {-15_000, 4}));

        assertThat(failure(Code.DATA, () -> db().write(table, APPEND, decimal.apply(new long[] {1005, 3}))))
                .hasMessageContaining("'1.005'");
        assertThat(failure(Code.DATA, () -> db().write(table, APPEND, decimal.apply(new long[] {1000, 0}))))
                .hasMessageContaining("'1000'");
        assertThat(db().values(table)).containsExactlyInAnyOrder(new BigDecimal("7.00"), new BigDecimal("-1.50"));
    }

    @Test
    default void halfASurrogatePairIsRefused() {
        assertThat(failure(Code.DATA, () -> db().load(column(Type.TEXT, List.of("a\ud83d")))))
                .hasMessageContaining("surrogate");
    }

    @Test
    default void aColumnOfNoTypeIsStoredAsTextAndFitsAnyOther() {
        QueryRows untyped = new QueryRows("select null as v", List.of(new Column("v", Type.NULL)), false);
        RowSource streamed = column(Type.NULL, row((Object) null));
        TableName dates = db().load(column(Type.DATE, List.of()));

        for (Rows rows : List.of(untyped, streamed)) {
            assertThat(db().query(db().load(rows)).columns()).containsExactly(new Column("v", Type.TEXT));
            db().write(dates, APPEND, rows);
        }
        assertThat(db().values(dates)).containsExactly(null, null);
        assertThat(db().rows(untyped)).containsExactly(row((Object) null));
    }

    @Test
    default void aTypeOfOneDatabaseStaysNativeThereAndTravelsAsText() {
        String text = listType().get(1);
        TableName lists = db().create("(v " + listType().get(0) + ")");
        RowSource foreign = column(Type.other("elsewhere"), List.of(text));
        db().write(lists, APPEND, foreign);
        TableName copy = db().load(db().query(lists));
        db().write(copy, APPEND, db().query(lists));

        assertThat(db().query(copy).columns()).isEqualTo(db().query(lists).columns());
        assertThat(db().query(copy).columns().get(0).type().kind()).isEqualTo(Kind.OTHER);
        assertThat(db().values(copy)).containsExactly(text, text);
        assertThat(db().query(db().load(foreign)).columns()).containsExactly(new Column("v", Type.TEXT));
    }

    @Test
    default void foreignTextGoesIntoAUuidColumnOrFails() {
        String id = "123e4567-e89b-12d3-a456-426614174000";
        TableName table = db().load(column(Type.UUID, List.of()));
        db().write(table, APPEND, column(Type.other("guid"), row(id, null)));

        failure(Code.DATA, () -> db().write(table, APPEND, column(Type.other("guid"), List.of("nonsense"))));
        assertThat(db().values(table)).containsExactlyInAnyOrder(id, null);
    }

    @Test
    default void longNamesThatDifferOnlyAtTheirEndStayApart() {
        String stem = "Наименование муниципального заказчика по документу ";
        List<Column> columns = List.of(new Column(stem + "один", Type.INTEGER), new Column(stem + "два", Type.INTEGER));
        TableName table = db().database.resolve(new TableName(null, stem.substring(0, 34) + Harness.unique("")));
        db().write(table, REPLACE, source(columns, List.of(row(1L, 2L))));
        db().write(table, REPLACE, db().query(table));

        assertThat(db().query(table).columns()).isEqualTo(columns);
        assertThat(db().rows(table)).containsExactly(row(1L, 2L));
    }
}
