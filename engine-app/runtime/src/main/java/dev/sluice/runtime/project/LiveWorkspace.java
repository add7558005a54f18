package dev.sluice.runtime.project;

import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.connectors.database.ConnectionSettings;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.database.Databases;
import dev.sluice.connectors.file.CsvTarget;
import dev.sluice.connectors.file.DataFiles;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.connectors.file.FileSettings;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.steps.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's real connections and files. */
public final class LiveWorkspace implements Workspace, AutoCloseable {
    private static final String WAREHOUSE_FILE = "warehouse.duckdb";
    private static final String DUCKDB_URL = "jdbc:duckdb:";
    private static final int FILES_REMEMBERED = 64;

    private final Path root;
    private final ProjectConfig config;
    private final StateFolder state;
    private final ProjectFiles files;
    private final Database scratch;
    private final Map<String, Database> databases = new HashMap<>();
    private @Nullable Database emptyWarehouse;
    private boolean writing;

    /** Finding a file's types takes a pass over it, which the check before a run and the run share. */
    private final Map<List<Object>, FileRows> opened = Collections.synchronizedMap(new LinkedHashMap<>() {
        @Override
        protected boolean removeEldestEntry(Map.Entry<List<Object>, FileRows> eldest) {
            return size() > FILES_REMEMBERED;
        }
    });

    public LiveWorkspace(Path root, ProjectConfig config, StateFolder state) {
        this.root = root;
        this.config = config;
        this.state = state;
        this.files = new ProjectFiles(root, config::folders);
        this.scratch = Databases.inMemory("local DuckDB", config.zone());
    }

    @Override
    public synchronized Database database(String name) {
        return databases.computeIfAbsent(name, this::open);
    }

    /** From now on the warehouse is made on its first use, even by work that only reads. */
    public synchronized void expectWrites() {
        writing = true;
    }

    /** A database, except that an embedded warehouse that does not exist yet is not made. */
    synchronized Database existing(String name) {
        if (writing
                || !name.equals(WAREHOUSE)
                || config.connectionNames().contains(name)
                || state.holds(WAREHOUSE_FILE)) {
            return database(name);
        }
        if (emptyWarehouse == null) {
            emptyWarehouse = Databases.inMemory(WAREHOUSE, config.zone());
        }
        return emptyWarehouse;
    }

    private Database open(String name) {
        ConnectionSettings settings = config.connection(name).orElse(null);
        if (settings == null && name.equals(WAREHOUSE)) {
            return Databases.embedded(name, state.owned(WAREHOUSE_FILE), false, config.zone());
        } else if (settings == null) {
            Set<String> known = new TreeSet<>(config.connectionNames());
            known.add(WAREHOUSE);
            throw SluiceException.invalid("no connection " + Names.quoted(name) + " in sluice.yaml."
                    + Names.suggest(name, known, "connections"));
        } else if (!settings.url().startsWith(DUCKDB_URL)) {
            return Databases.open(settings, config.zone());
        }
        String file = settings.url().substring(DUCKDB_URL.length());
        if (file.isBlank() || file.startsWith(":memory:")) {
            throw SluiceException.invalid(
                    settings + " names no file, and would lose its rows. Write jdbc:duckdb:FILE.");
        }
        state.owned(WAREHOUSE_FILE);
        return Databases.embedded(name, root.resolve(file), settings.readOnly(), config.zone());
    }

    @Override
    public Database localEngine(@Nullable Database destination) {
        return destination != null && destination.dialect().equals(scratch.dialect()) ? destination : scratch;
    }

    @Override
    public FileRows readFile(String path, FileSettings settings, Work work) {
        return read(files.existing(path), path, settings, work);
    }

    /** Reads a file wherever it is. */
    public FileRows read(Path file, String shownName, FileSettings settings, Work work) {
        List<Object> key;
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            key = List.of(file, String.valueOf(now.fileKey()), now.size(), now.lastModifiedTime(), settings);
        } catch (IOException e) {
            throw ProjectFiles.unreadable(file, e);
        }
        FileRows rows = opened.get(key);
        if (rows == null) {
            rows = DataFiles.open(file, shownName, settings, work);
            opened.put(key, rows);
        }
        return rows;
    }

    @Override
    public FileRows readBack(String path, List<Column> written, Work work) {
        return CsvTarget.readBack(files.existing(path), path, written, config.zone(), work);
    }

    /** The file that a path means. */
    public Path locate(String path) {
        return files.allowed(path);
    }

    @Override
    public void checkTarget(String path) {
        if (!Names.fold(files.allowed(path).toString()).matches("(?s).*\\.(csv|tsv|txt)")) {
            throw SluiceException.invalid("a sink writes CSV, and " + Names.quoted(path)
                    + " is named like another format. End it in .csv or .tsv.");
        }
    }

    @Override
    public long writeFile(String path, WriteMode mode, RowSource rows, String activation, Work work) {
        return CsvTarget.write(
                files.allowed(path), path, mode, rows, config.zone(), activation, state.shared("file-marks"), work);
    }

    @Override
    public synchronized void close() {
        Stream.concat(databases.values().stream(), Stream.of(scratch, emptyWarehouse))
                .filter(Objects::nonNull)
                .forEach(Database::close);
    }
}
