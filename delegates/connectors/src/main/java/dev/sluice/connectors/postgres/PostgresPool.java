package dev.sluice.connectors.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.sluice.connectors.database.ConnectionSettings;
import dev.sluice.connectors.database.Failures;
import dev.sluice.connectors.database.Zones;
import dev.sluice.sql.dialect.Dialects;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.postgresql.Driver;

/** The pooled connections to one PostgreSQL database, each set up the same way. */
final class PostgresPool implements AutoCloseable {
    /** Sixteen steps may each hold a reader and a writer, and others still look things up. */
    private static final int MOST_CONNECTIONS = 40;

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

    /** The driver logs a malformed URL in full, password and all. The field keeps the logger, and so its level, alive. */
    private static final Logger URL_LOG = Logger.getLogger("org.postgresql.Driver");

    private final HikariDataSource source;
    private final PostgresErrors errors;
    private final String setUp;

    PostgresPool(ConnectionSettings settings, ZoneId zone) {
        Failures failures = new Failures(settings.name(), Dialects.POSTGRESQL);
        errors = new PostgresErrors(failures, settings.readOnly());
        setUp = setUp(zone, settings.readOnly());
        URL_LOG.setLevel(Level.OFF);
        if (settings.url().split("\\?")[0].contains("@") || Driver.parseURL(settings.url(), null) == null) {
            throw failures.misconfigured("has a url that is not jdbc:postgresql://HOST:5432/DATABASE", "it");
        }
        HikariConfig config = new HikariConfig();
        config.setPoolName("sluice-" + settings.name());
        config.setDriverClassName(Driver.class.getName());
        config.setJdbcUrl(settings.url());
        config.setUsername(settings.user());
        config.setPassword(settings.password());
        config.setMinimumIdle(1);
        config.setMaximumPoolSize(MOST_CONNECTIONS);
        config.setIdleTimeout(Duration.ofMinutes(1).toMillis());
        config.setConnectionTimeout(CONNECT_TIMEOUT.toMillis());
        config.setConnectionInitSql(setUp);
        config.addDataSourceProperty("ApplicationName", "Sluice");
        config.addDataSourceProperty("connectTimeout", Long.toString(CONNECT_TIMEOUT.toSeconds()));
        config.addDataSourceProperty("tcpKeepAlive", "true");
        try {
            source = new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw errors.connecting(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    private static String setUp(ZoneId zone, boolean readOnly) {
        String timeZone = Dialects.POSTGRESQL.string(Zones.name(zone));
        // The check ends the SQL of a killed client. Servers before 14, and those on Windows, refuse it.
        return "set time zone " + timeZone + "; set standard_conforming_strings = on; set extra_float_digits = 3;"
                + (readOnly ? " set default_transaction_read_only = on;" : "")
                + " do $$ begin set client_connection_check_interval = '1s'; exception when others then null; end $$";
    }

    Connection borrow() {
        while (true) {
            try {
                return source.getConnection();
            } catch (SQLException e) {
                boolean merelyBusy = e instanceof SQLTransientConnectionException && e.getCause() == null;
                if (!merelyBusy || source.getHikariPoolMXBean().getActiveConnections() == 0) {
                    throw errors.connecting(Objects.requireNonNullElse(e.getCause(), e));
                }
            }
        }
    }

    void discard(Connection connection) {
        source.evictConnection(connection);
    }

    String setUp() {
        return setUp;
    }

    PostgresErrors errors() {
        return errors;
    }

    @Override
    public void close() {
        source.close();
    }
}
