package dev.sluice.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

/** A database server that runs in a container where Docker does, and else as a local process. */
abstract class Server {
    private @Nullable String address;

    /** The container, with its one port exposed. */
    abstract GenericContainer<?> container();

    /** Starts the server on loopback, sees to its end when the JVM exits, and gives its port. */
    abstract int startLocally() throws IOException, InterruptedException, SQLException;

    /** Creates the database on the server at {@code host:port} and gives its JDBC URL. */
    abstract String create(String address, String database) throws IOException, InterruptedException, SQLException;

    final synchronized TestDatabase newDatabase(String name) {
        try {
            if (address == null) {
                address = dockerRuns() ? startContainer() : "127.0.0.1:" + startLocally();
            }
            return new TestDatabase(create(address, name), TestServers.USER, TestServers.PASSWORD);
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("no test database: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while a test server started", e);
        }
    }

    /** Testcontainers removes the container when the JVM exits. */
    private String startContainer() {
        GenericContainer<?> container = container();
        container.start();
        return container.getHost() + ":" + container.getFirstMappedPort();
    }

    /** Testcontainers takes seconds to find that there is no Docker, so it is asked only where there is a sign of one. */
    private static boolean dockerRuns() {
        Path home = Path.of(System.getProperty("user.home"));
        boolean likely = System.getenv("DOCKER_HOST") != null
                || System.getProperty("os.name").startsWith("Windows")
                || Files.exists(Path.of("/var/run/docker.sock"))
                || Files.exists(home.resolve(".docker/run/docker.sock"))
                || Files.exists(home.resolve(".testcontainers.properties"));
        return likely && DockerClientFactory.instance().isDockerAvailable();
    }
}
