package dev.sluice.connectors.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowCollector;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.RowValues;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.sql.Column;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import dev.sluice.sql.dialect.Dialects;
import dev.sluice.testing.TestDatabase;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A database under test, with short ways to fill and read its tables. */
public final class Harness implements AutoCloseable {
    public static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
    public static final List<Column> IDS = List.of(new Column("id", Type.INTEGER));

    private static final AtomicInteger NAMES = new AtomicInteger();

    public final Database database;
    private final Function<Boolean, Database> opener;
    private final List<String> arguments;

    private Harness(Function<Boolean, Database> opener, List<String> arguments) {
        this.opener = opener;
        this.arguments = arguments;
        this.database = opener.apply(false);
    }

    public static Harness of(TestDatabase server) {
        return new Harness(
                readOnly -> Databases.open(
                        new ConnectionSettings("test", server.url(), server.user(), server.password(), readOnly), ZONE),
                List.of(server.url(), server.user(), server.password()));
    }

    public static Harness of(Path file) {
        return new Harness(readOnly -> Databases.embedded("test", file, readOnly, ZONE), List.of(file.toString()));
    }

    /** The same database through connections of its own, as another process would have it. */
    public Harness another() {
        return new Harness(opener, arguments);
    }

    public Database openReadOnly() {
        return opener.apply(true);
    }

    List<String> arguments() {
        return arguments;
    }

    public static String unique(String prefix) {
        return prefix + "_" + NAMES.incrementAndGet();
    }

    public TableName newName() {
        return database.resolve(new TableName(null, unique("t")));
    }

    /** A table made with native SQL. */
    public TableName create(String columns) {
        TableName table = newName();
        boolean needsEngine =
                database.dialect().equals(Dialects.CLICKHOUSE) && !columns.matches(".*(engine|primary key).*");
        sql("create table " + quote(table) + " " + columns + (needsEngine ? " engine MergeTree order by tuple()" : ""));
        return table;
    }

    public String quote(TableName table) {
        return database.dialect().quote(table);
    }

    public List<List<Object>> sql(String... statements) {
        return sql(database, statements);
    }

    /** The result of the last native statement. */
    public static List<List<Object>> sql(Database database, String... statements) {
        AtomicReference<RowCollector> result = new AtomicReference<>(new RowCollector(List.of(), 0));
        database.query(
                List.of(statements),
                columns -> result.updateAndGet(none -> new RowCollector(columns, Long.MAX_VALUE)),
                Work.UNWATCHED);
        return result.get().rows();
    }

    public long write(TableName table, WriteMode mode, Rows rows) {
        return write(unique("a"), table, mode, rows);
    }

    public long write(String activation, TableName table, WriteMode mode, Rows rows) {
        return database.write(new Write(activation, table, mode, rows, true), Work.UNWATCHED);
    }

    /** A table made by a write. */
    public TableName load(Rows rows) {
        TableName table = newName();
        write(table, WriteMode.REPLACE, rows);
        return table;
    }

    public QueryRows query(TableName table) {
        return select(database.table(table).orElseThrow().columns(), quote(table));
    }

    public QueryRows query(String nativeQuery) {
        return select(database.describe(nativeQuery), "(" + nativeQuery + ")");
    }

    /** As the planner reads a source. */
    private QueryRows select(List<StoredColumn> columns, String from) {
        String list = columns.stream()
                .map(column -> {
                    String name = database.dialect().quote(column.name());
                    return column.reading().replace("{0}", "s." + name) + " as " + name;
                })
                .collect(joining(", "));
        return new QueryRows(
                "select " + list + " from " + from + " as s",
                columns.stream().map(StoredColumn::column).toList(),
                false);
    }

    public List<List<Object>> rows(TableName table) {
        return rows(query(table));
    }

    public List<List<Object>> rows(QueryRows query) {
        return RowCollector.all(database.read(query), Work.UNWATCHED);
    }

    /** The first column of a table. */
    public List<Object> values(TableName table) {
        return rows(table).stream().map(row -> row.get(0)).toList();
    }

    /** The tables that writes work in. */
    public List<List<Object>> scratch() {
        return sql("select table_name from information_schema.tables where table_name like '%sluice_write%'");
    }

    public static RowSource source(List<Column> columns, List<List<Object>> rows) {
        return source(
                columns,
                out -> rows.forEach(row -> {
                    row.forEach(value -> RowValues.write(out, value));
                    out.endRow();
                }));
    }

    public static RowSource source(List<Column> columns, Consumer<RowWriter> producer) {
        return new RowSource() {
            @Override
            public List<Column> columns() {
                return columns;
            }

            @Override
            public long writeTo(RowWriter out, Work work) {
                producer.accept(out);
                return 0;
            }
        };
    }

    /** Rows of one column, named "v". */
    public static RowSource column(Type type, List<?> values) {
        return source(
                List.of(new Column("v", type)),
                values.stream().map(value -> row(value)).toList());
    }

    public static RowSource ids(long first, long last) {
        return source(
                IDS,
                out -> LongStream.rangeClosed(first, last).forEach(id -> {
                    out.writeInteger(id);
                    out.endRow();
                }));
    }

    public static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    /** Rows in a form that {@code equals} can compare. */
    public static List<List<String>> comparable(List<List<Object>> rows) {
        return rows.stream()
                .map(row -> row.stream()
                        .map(value -> value == null
                                ? null
                                : value.getClass().getSimpleName() + " " + Values.text(value, ZONE))
                        .toList())
                .sorted(Comparator.comparing(Object::toString))
                .toList();
    }

    public static SluiceException failure(Code code, Runnable action) {
        SluiceException failure = catchThrowableOfType(SluiceException.class, action::run);
        assertThat(failure).as("a failure with the code %s", code).isNotNull();
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        return failure;
    }

    /** Runs the task on so many threads at once. */
    public static <T> List<T> together(int threads, IntFunction<T> task) {
        return IntStream.range(0, threads).mapToObj(i -> inBackground(() -> task.apply(i))).toList().stream()
                .map(CompletableFuture::join)
                .toList();
    }

    public static <T> CompletableFuture<T> inBackground(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, runnable -> new Thread(runnable).start());
    }

    @Override
    public void close() {
        database.close();
    }
}
