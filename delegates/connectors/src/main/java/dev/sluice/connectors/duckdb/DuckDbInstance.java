package dev.sluice.connectors.duckdb;

import static java.util.Objects.requireNonNull;

import dev.sluice.connectors.database.Catalog;
import dev.sluice.connectors.database.Locks;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.dialect.Dialects;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * One running DuckDB, confined to its own files. All who open a file in this process share one instance, since
 * DuckDB's file lock keeps out only other processes.
 */
final class DuckDbInstance {
    /** Left to itself DuckDB names the catalog after the file, and a schema of that name would be ambiguous. */
    static final String CATALOG = Catalog.OWN + "_catalog";

    private static final Map<Path, DuckDbInstance> OPEN = new HashMap<>();

    private final @Nullable Path file;
    private final Path spill;
    private final boolean readOnly;
    private final DuckDBConnection root;
    private final Locks locks = new Locks();
    private int users;

    private DuckDbInstance(@Nullable Path file, boolean readOnly) throws IOException, SQLException {
        this.file = file;
        this.readOnly = readOnly;
        // Readers in several processes may share a file, so each spills to a folder of its own.
        spill = file == null || readOnly ? Files.createTempDirectory("sluice-duckdb") : Path.of(file + ".tmp");
        Properties properties = new Properties();
        // Chunked results stream whatever this says, and a streamed ResultSet can lose the text of an error.
        properties.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "false");
        properties.setProperty("autoinstall_known_extensions", "false");
        properties.setProperty("autoload_known_extensions", "false");
        properties.setProperty("temp_directory", spill.toString());
        root = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", properties);
        Dialect dialect = Dialects.DUCKDB;
        try (Statement statement = root.createStatement()) {
            for (String sql : List.of(
                    "attach " + dialect.string(file == null ? ":memory:" : file.toString()) + " as " + CATALOG
                            + (file != null && readOnly ? " (type duckdb, read_only)" : " (type duckdb)"),
                    "use " + CATALOG,
                    "detach memory",
                    "set allowed_configs = ['TimeZone']",
                    "set enable_external_access = false",
                    "set lock_configuration = true")) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            stop();
            throw e;
        }
    }

    static DuckDbInstance acquire(@Nullable Path file, boolean readOnly, DuckDbErrors errors) {
        synchronized (OPEN) {
            try {
                Path real = file == null || (readOnly && !Files.exists(file)) ? null : realPath(file);
                DuckDbInstance instance = real == null ? null : OPEN.get(real);
                if (instance == null) {
                    instance = new DuckDbInstance(real, readOnly);
                } else if (instance.readOnly && !readOnly) {
                    throw new SluiceException(Code.TRANSIENT, file + " is open for reading only. Try again.", null);
                }
                if (real != null) {
                    OPEN.put(real, instance);
                }
                instance.users++;
                return instance;
            } catch (IOException | SQLException e) {
                throw errors.opening(file, e);
            }
        }
    }

    private static Path realPath(Path file) throws IOException {
        if (Files.exists(file)) {
            return file.toRealPath();
        }
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        return (Files.isDirectory(folder) ? folder : Files.createDirectories(folder))
                .toRealPath()
                .resolve(file.getFileName());
    }

    DuckDBConnection connect() throws SQLException {
        return root.duplicate();
    }

    Locks locks() {
        return locks;
    }

    void release() {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.remove(file);
                stop();
            }
        }
    }

    private void stop() {
        try {
            root.close();
            if (file == null || readOnly) {
                try (Stream<Path> files = Files.walk(spill)) {
                    files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
                }
            }
        } catch (IOException | SQLException e) {
            // What was committed is in the file or its log, and what is left is only scratch.
        }
    }
}
