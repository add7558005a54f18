package dev.sluice.runtime.rehearsal;

import static java.util.stream.Collectors.joining;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowCollector;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.database.StoredColumn;
import dev.sluice.connectors.database.Table;
import dev.sluice.connectors.database.Write;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Stands in for a database in a rehearsal. It reads the real catalogue, remembers the tables that steps would make,
 * and notes each statement instead of sending it.
 */
final class DryDatabase implements Database {
    private static final Pattern CHANGES_TABLES =
            Pattern.compile("(?i)\\b(create|alter|drop|rename|exchange|attach)\\b|(?s)\\bselect\\b.*\\binto\\b");
    private static final Pattern RUNS_CODE = Pattern.compile("(?im)^\\s*(call|do|select)\\b");

    private final Database real;
    private final Dialect dialect;
    private final Consumer<String> script;
    private final BooleanSupplier reading;
    private final String previewKey = "preview_" + Integer.toHexString(System.identityHashCode(this)) + "_";
    private final Map<String, Table> made = new HashMap<>();

    /** The folded text of native statements that may have changed tables. */
    private final StringBuilder definitions = new StringBuilder();

    private boolean ranCode;
    private int staged;

    /** @param reading whether a preview has begun to read rows, so that reads and staging are real */
    DryDatabase(Database real, Dialect dialect, Consumer<String> script, BooleanSupplier reading) {
        this.reading = reading;
        this.real = real;
        this.dialect = dialect;
        this.script = script;
    }

    /** Whether only the run can tell if there is such a table. */
    boolean mayAppear(TableName name) {
        return ranCode || redefined(name);
    }

    private boolean redefined(TableName name) {
        return mentions(definitions, name.name());
    }

    static boolean mentions(CharSequence foldedSql, String name) {
        return Pattern.compile("(?<![\\p{L}\\p{N}_])" + Pattern.quote(Names.fold(name)) + "(?![\\p{L}\\p{N}_])")
                .matcher(foldedSql)
                .find();
    }

    @Override
    public Optional<Table> table(TableName name) {
        if (redefined(name)) {
            return Optional.empty();
        }
        return Optional.ofNullable(made.isEmpty() ? null : made.get(key(resolve(name))))
                .or(() -> real.table(name)
                        .map(table -> new Table(
                                table.name(), portable(table.columns()), table.view(), table.madeBySluice())));
    }

    @Override
    public List<StoredColumn> describe(String nativeQuery) {
        boolean uncertain = ranCode
                || !definitions.isEmpty()
                || made.values().stream()
                        .anyMatch(table ->
                                mentions(Names.fold(nativeQuery), table.name().name()));
        try {
            return portable(real.describe(nativeQuery));
        } catch (SluiceException e) {
            throw uncertain && e.code() == SluiceException.Code.INVALID ? new NotYetKnown() : e;
        }
    }

    /** How the real database reads a column says nothing in another dialect. */
    private List<StoredColumn> portable(List<StoredColumn> columns) {
        return dialect.equals(real.dialect())
                ? columns
                : columns.stream().map(column -> stored(column.column())).toList();
    }

    private StoredColumn stored(Column column) {
        Type type = column.type().is(Type.Kind.NULL) ? Type.TEXT : column.type();
        return new StoredColumn(column.name(), type, dialect.typeName(type), "{0}", false, false);
    }

    @Override
    public long write(Write write, Work work) {
        Optional<Table> existing = table(write.table());
        List<StoredColumn> columns =
                new ArrayList<>(existing.map(Table::columns).orElse(List.of()));
        write.rows().columns().stream()
                .filter(column ->
                        Names.find(columns, StoredColumn::name, column.name()).isEmpty())
                .toList()
                .forEach(column -> columns.add(stored(column)));
        if (existing.isEmpty() || columns.size() > existing.get().columns().size()) {
            made.put(key(write.table()), new Table(write.table(), columns, false, true));
        }
        if (existing.isEmpty()) {
            script.accept(create(write.table(), write.rows().columns()));
        } else if (write.mode() == WriteMode.REPLACE) {
            script.accept("delete from " + dialect.quote(write.table()) + ";");
        }
        fill(write.table(), write.rows());
        return 0;
    }

    @Override
    public Staged stage(String key, Rows rows, Work work) {
        if (reading.getAsBoolean()) {
            return real.stage(previewKey + ++staged, rows, work);
        }
        TableName table = new TableName("_sluice", "stage_" + key);
        script.accept(create(table, rows.columns()));
        fill(table, rows);
        return new Staged(table, 0);
    }

    private String create(TableName table, List<Column> columns) {
        return columns.stream()
                .map(column -> "    " + dialect.quote(column.name()) + " " + dialect.columnType(column.type()))
                .collect(joining(
                        ",\n", "create table " + dialect.quote(table) + " (\n", "\n)" + dialect.tableOptions() + ";"));
    }

    private void fill(TableName table, Rows rows) {
        if (rows instanceof QueryRows query) {
            String columns = rows.columns().stream()
                    .map(column -> dialect.quote(column.name()))
                    .collect(joining(", "));
            script.accept("insert into " + dialect.quote(table) + " (" + columns + ")\n" + query.sql() + ";");
        } else {
            RowCollector.drain((RowSource) rows, Work.UNWATCHED);
            script.accept(DryWorkspace.comment(
                    "The rows are copied in bulk into " + dialect.quote(table) + " on " + name() + "."));
        }
    }

    @Override
    public RowSource read(QueryRows query) {
        return reading.getAsBoolean()
                ? real.read(query)
                : new Announced(
                        query.columns(),
                        () -> script.accept(DryWorkspace.comment("On " + name() + ":") + "\n" + query.sql() + ";"));
    }

    /** A read that would send a query. */
    private record Announced(List<Column> columns, Runnable announce) implements RowSource {
        @Override
        public long writeTo(RowWriter out, Work work) {
            announce.run();
            return 0;
        }
    }

    @Override
    public void truncate(String activation, TableName table, Work work) {
        script.accept("delete from " + dialect.quote(table) + ";");
    }

    @Override
    public OptionalLong execute(String activation, List<String> statements, Work work) {
        for (String statement : statements) {
            script.accept(statement
                    + (statement.substring(statement.lastIndexOf('\n') + 1).contains("--") ? "\n;" : ";"));
            ranCode |= RUNS_CODE.matcher(statement).lookingAt();
            if (CHANGES_TABLES.matcher(statement).find()) {
                definitions.append(Names.fold(statement)).append('\n');
            }
        }
        // A wrong password shows now, as for every other step.
        real.resolve(new TableName(null, "table"));
        return OptionalLong.empty();
    }

    private static String key(TableName resolved) {
        return Names.fold(resolved.toString());
    }

    @Override
    public String name() {
        return real.name();
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public boolean readOnly() {
        return real.readOnly();
    }

    @Override
    public List<TableName> tables() {
        return Stream.concat(real.tables().stream(), made.values().stream().map(table -> inDefaultSchema(table.name())))
                .distinct()
                .toList();
    }

    private TableName inDefaultSchema(TableName name) {
        TableName bare = new TableName(null, name.name());
        return resolve(bare).equals(name) ? bare : name;
    }

    @Override
    public TableName resolve(TableName name) {
        return real.resolve(name);
    }

    @Override
    public void dropStaging(String keyPrefix) {
        if (staged > 0) {
            real.dropStaging(previewKey);
        }
    }

    @Override
    public void query(List<String> statements, Function<List<Column>, RowWriter> result, Work work) {
        throw new IllegalStateException("no step runs a bare query");
    }

    @Override
    public void close() {}
}
