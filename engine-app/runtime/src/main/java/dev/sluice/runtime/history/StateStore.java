package dev.sluice.runtime.history;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.sluice.connectors.database.ConnectionSettings;
import dev.sluice.runtime.project.ProjectConfig;
import dev.sluice.runtime.project.StateFolder;
import dev.sluice.sql.SluiceException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.apache.ibatis.type.JdbcType;
import org.flywaydb.core.Flyway;

/** The database that holds Sluice's own tables and Flowable's: H2 in the project's folder, or PostgreSQL. */
public final class StateStore implements AutoCloseable {
    private static final String H2_NAME = "state";
    private static final String H2_FILE = H2_NAME + ".mv.db";

    /** H2 cannot make tables in a transaction. While this file exists, the database may be half made and holds no run. */
    private static final String INCOMPLETE = H2_NAME + ".incomplete";

    private static final String MIGRATIONS = "sluice_migration";

    /** The newest script in the migrations module. Starting Flyway only to learn that nothing is new is slow. */
    static final int SCHEMA_VERSION = 1;

    /** The statements of one transaction. */
    public record Session(RunMapper runs, ActivationMapper activations) {}

    private final HikariDataSource pool;
    private final SqlSessionFactory sessions;
    private final boolean shared;
    private final StateFolder folder;

    public static boolean exists(ProjectConfig config, StateFolder folder) {
        return config.state().isPresent() || (folder.holds(H2_FILE) && !folder.holds(INCOMPLETE));
    }

    public StateStore(ProjectConfig config, StateFolder folder) {
        ConnectionSettings settings = config.state().orElse(null);
        this.shared = settings != null;
        this.folder = folder;
        this.pool = connect(settings == null ? embedded(folder) : postgres(settings));
        try {
            migrate();
        } catch (RuntimeException e) {
            pool.close();
            throw e;
        }
        Configuration mybatis = new Configuration(new Environment("sluice", new JdbcTransactionFactory(), pool));
        mybatis.setJdbcTypeForNull(JdbcType.NULL);
        mybatis.getTypeHandlerRegistry().register(Instant.class, new InstantHandler());
        mybatis.addMapper(RunMapper.class);
        mybatis.addMapper(ActivationMapper.class);
        this.sessions = new SqlSessionFactoryBuilder().build(mybatis);
    }

    private static HikariConfig embedded(StateFolder folder) {
        String path = folder.owned(H2_NAME).toString();
        if (path.contains(";")) {
            throw SluiceException.invalid(
                    "H2 cannot keep history in a folder with a semicolon in its path. Rename the folder.");
        }
        if (!folder.holds(H2_FILE) || folder.holds(INCOMPLETE)) {
            folder.touch(INCOMPLETE);
            folder.delete(H2_FILE);
        }
        HikariConfig config = new HikariConfig();
        config.setDriverClassName("org.h2.Driver");
        // With the default write delay, a killed process loses runs that had committed.
        config.setJdbcUrl("jdbc:h2:file:" + path
                + ";WRITE_DELAY=0;QUERY_CACHE_SIZE=200;LOCK_TIMEOUT=60000;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0");
        return config;
    }

    private static HikariConfig postgres(ConnectionSettings settings) {
        if (!settings.url().startsWith("jdbc:postgresql:")) {
            throw SluiceException.invalid(
                    "sluice.yaml, state: history is kept in PostgreSQL or, with no state, in H2. Give a jdbc:postgresql: url.");
        }
        HikariConfig config = new HikariConfig();
        config.setDriverClassName("org.postgresql.Driver");
        config.setJdbcUrl(settings.url());
        config.setUsername(settings.user());
        config.setPassword(settings.password());
        return config;
    }

    private static HikariDataSource connect(HikariConfig config) {
        config.setPoolName("sluice-state");
        config.setMinimumIdle(1);
        config.setMaximumPoolSize(24);
        try {
            return new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            String reason = String.valueOf(requireNonNull(e.getCause()).getMessage())
                    .replace(config.getJdbcUrl(), "the url")
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new SluiceException(
                    SluiceException.Code.INVALID,
                    "cannot open the run history: " + reason
                            + " Check the url, user and password under state in sluice.yaml.",
                    e);
        }
    }

    private void migrate() {
        int found = appliedVersion();
        if (found > SCHEMA_VERSION) {
            throw SluiceException.invalid("this project's history was written by a newer Sluice. Use that version.");
        } else if (found < SCHEMA_VERSION) {
            Flyway.configure(StateStore.class.getClassLoader())
                    .dataSource(pool)
                    .locations("classpath:dev/sluice/migrations")
                    .table(MIGRATIONS)
                    .baselineOnMigrate(true)
                    .baselineVersion("0")
                    .load()
                    .migrate();
        }
    }

    private int appliedVersion() {
        try (Connection connection = pool.getConnection();
                ResultSet tables = connection.getMetaData().getTables(null, connection.getSchema(), MIGRATIONS, null)) {
            if (!tables.next()) {
                return 0;
            }
            try (Statement statement = connection.createStatement();
                    ResultSet version = statement.executeQuery(
                            "select max(cast(\"version\" as integer)) from \"" + MIGRATIONS + "\" where \"success\"")) {
                return version.next() ? version.getInt(1) : 0;
            }
        } catch (SQLException e) {
            throw new SluiceException(SluiceException.Code.FAILED, "cannot read the run history: " + e.getMessage(), e);
        }
    }

    /** Tells that Flowable has made its tables too. */
    public void markComplete() {
        if (!shared) {
            folder.delete(INCOMPLETE);
        }
    }

    /** Whether other processes may be running flows on it right now. */
    public boolean isShared() {
        return shared;
    }

    public DataSource dataSource() {
        return pool;
    }

    public <T> T read(Function<Session, T> work) {
        try (SqlSession session = sessions.openSession()) {
            T result = work.apply(of(session));
            session.commit(true);
            return result;
        }
    }

    /** Runs in a transaction of its own. */
    public void write(Consumer<Session> work) {
        read(session -> {
            work.accept(session);
            return session;
        });
    }

    /** Statements within somebody else's transaction, which that one commits and closes. */
    public Session within(Connection connection) {
        return of(sessions.openSession(connection));
    }

    private static Session of(SqlSession session) {
        return new Session(session.getMapper(RunMapper.class), session.getMapper(ActivationMapper.class));
    }

    @Override
    public void close() {
        pool.close();
    }
}
