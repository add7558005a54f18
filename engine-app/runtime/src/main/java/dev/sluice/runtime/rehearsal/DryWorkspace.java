package dev.sluice.runtime.rehearsal;

import dev.sluice.connectors.RowCollector;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.file.CsvTarget;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.connectors.file.FileSettings;
import dev.sluice.runtime.project.LiveWorkspace;
import dev.sluice.runtime.project.ReadingWorkspace;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.steps.Origin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The workspace of a rehearsal: it reads catalogues and files, and writes only a script. */
final class DryWorkspace extends ReadingWorkspace {
    private final @Nullable Dialect dialect;
    private final Consumer<String> script;
    private final Map<String, DryDatabase> databases = new HashMap<>();
    private final Set<Path> written = new HashSet<>();
    private final StringBuilder expected = new StringBuilder();
    private final DryDatabase scratch;
    private boolean reading;

    /** @param dialect the one to print for every connection, or null for each one's own */
    DryWorkspace(LiveWorkspace live, @Nullable Dialect dialect, Consumer<String> script) {
        super(live);
        this.dialect = dialect;
        this.script = script;
        this.scratch = dry(live.localEngine(null));
    }

    static String comment(String text) {
        return "-- " + text.replaceAll("\\R", " ");
    }

    private DryDatabase dry(Database real) {
        return new DryDatabase(real, dialect == null ? real.dialect() : dialect, script, () -> reading);
    }

    /** From now on rows are really read, and moved into the local DuckDB, which is the only place that they go. */
    void startReading() {
        reading = true;
    }

    /** Whether it is a table that exists only in this rehearsal. */
    boolean made(@Nullable Origin origin) {
        return origin instanceof Origin.InTable table
                && super.database(table.connection()).table(table.table()).isEmpty();
    }

    @Override
    public DryDatabase database(String name) {
        return databases.computeIfAbsent(name, key -> dry(super.database(name)));
    }

    @Override
    public Database localEngine(@Nullable Database destination) {
        return destination != null && destination.dialect().equals(scratch.dialect()) ? destination : scratch;
    }

    @Override
    public RuntimeException missing(Database database, TableName table) {
        boolean mayAppear = database(database.name()).mayAppear(table) || DryDatabase.mentions(expected, table.name());
        return mayAppear ? new NotYetKnown() : super.missing(database, table);
    }

    /** Takes it that the run makes the tables and files that this text names. */
    void expect(String names) {
        expected.append(Names.fold(names)).append('\n');
    }

    @Override
    public FileRows readFile(String path, FileSettings settings, Work work) {
        if (written.contains(live.locate(path)) || DryDatabase.mentions(expected, path)) {
            throw new NotYetKnown();
        }
        FileRows file = super.readFile(path, settings, work);
        return new DeferredRows(
                file.columns(), file.notes(), () -> Optional.of(file).filter(rows -> reading));
    }

    @Override
    public FileRows readBack(String path, List<Column> columns, Work work) {
        return new DeferredRows(
                columns,
                List.of(),
                () -> (reading && Files.exists(live.locate(path)))
                        ? Optional.of(live.readBack(path, columns, work))
                        : Optional.empty());
    }

    private static void requireColumns(String path, List<String> header, RowSource rows) {
        for (String column : Column.names(rows.columns())) {
            if (Names.find(header, Function.identity(), column).isEmpty()) {
                throw SluiceException.invalid(path + " has no column " + Names.quoted(column)
                                + " to append to. Rename it in mapping, or replace the file."
                                + Names.suggest(column, header, "columns"))
                        .in("file");
            }
        }
    }

    @Override
    public long writeFile(String path, WriteMode mode, RowSource rows, String activation, Work work) {
        Path file = live.locate(path);
        if (written.add(file) && mode == WriteMode.APPEND) {
            CsvTarget.header(file).ifPresent(header -> requireColumns(path, header, rows));
        }
        RowCollector.drain(rows, work);
        script.accept(comment("The rows are written to " + path + "."));
        return 0;
    }
}
