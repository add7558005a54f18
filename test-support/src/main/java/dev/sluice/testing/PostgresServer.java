package dev.sluice.testing;

import static dev.sluice.testing.TestServers.PASSWORD;
import static dev.sluice.testing.TestServers.USER;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

final class PostgresServer extends Server {
    @Override
    GenericContainer<?> container() {
        return new GenericContainer<>("postgres:17")
                .withEnv("POSTGRES_USER", USER)
                .withEnv("POSTGRES_PASSWORD", PASSWORD)
                .withEnv("POSTGRES_INITDB_ARGS", "--encoding=UTF8 --locale-provider=icu --icu-locale=en-US")
                .withCommand("postgres", "-c", "fsync=off", "-c", "max_connections=300")
                .withExposedPorts(5432)
                // The image starts the server once to set it up, and then again.
                .waitingFor(Wait.forLogMessage(".*ready to accept connections.*\\s", 2));
    }

    @Override
    int startLocally() throws IOException, SQLException {
        EmbeddedPostgres server = EmbeddedPostgres.builder()
                .setLocaleConfig("locale", "C")
                .setLocaleConfig("locale-provider", "icu")
                .setLocaleConfig("icu-locale", "en-US")
                .setDataDirectoryCustomizer(PostgresServer::askForPasswords)
                .setPGStartupWait(Duration.ofMinutes(1))
                .start();
        try (Connection connection = server.getPostgresDatabase().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("create role " + USER + " superuser login password '" + PASSWORD + "'");
        }
        return server.getPort();
    }

    /** The library logs in as postgres, with no password, to see that the server is up. */
    private static void askForPasswords(File data) {
        try {
            Files.writeString(
                    data.toPath().resolve("pg_hba.conf"),
                    "host all postgres samehost trust\nhost all all samehost scram-sha-256\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    String create(String address, String database) throws SQLException {
        String server = "jdbc:postgresql://" + address + "/";
        try (Connection connection = DriverManager.getConnection(server + "postgres", USER, PASSWORD);
                Statement statement = connection.createStatement()) {
            statement.execute("create database " + database);
        }
        return server + database;
    }
}
