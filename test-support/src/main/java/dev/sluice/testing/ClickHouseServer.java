package dev.sluice.testing;

import static dev.sluice.testing.TestServers.PASSWORD;
import static dev.sluice.testing.TestServers.USER;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

final class ClickHouseServer extends Server {
    /** Not UTC, and with clock changes, to show up code that leans on the server's zone. */
    private static final String ZONE = "America/New_York";

    /** The first start on a machine downloads the engine. */
    private static final Duration LONGEST_START = Duration.ofMinutes(10);

    @Override
    GenericContainer<?> container() {
        return new GenericContainer<>("clickhouse/clickhouse-server:26.7")
                .withEnv(Map.of("CLICKHOUSE_USER", USER, "CLICKHOUSE_PASSWORD", PASSWORD, "TZ", ZONE))
                .withExposedPorts(8123)
                .waitingFor(Wait.forHttp("/ping"));
    }

    @Override
    int startLocally() throws IOException, InterruptedException {
        String root = Objects.requireNonNull(System.getProperty("sluice.root"), "the system property sluice.root");
        Path folder = Files.createTempDirectory("sluice-clickhouse");
        Path log = folder.resolve("start.log");
        int port = freePort();
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(root, "test-support", "clickhouse-dev", "start").toString(),
                        Integer.toString(port),
                        folder.resolve("data").toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment()
                .putAll(Map.of("CLICKHOUSE_USER", USER, "CLICKHOUSE_PASSWORD", PASSWORD, "CLICKHOUSE_TIMEZONE", ZONE));
        Process process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(process, folder)));

        Instant deadline = Instant.now().plus(LONGEST_START);
        while (true) {
            try {
                send("127.0.0.1:" + port, "select 1");
                return port;
            } catch (IOException notYet) {
                if (!process.isAlive() || Instant.now().isAfter(deadline)) {
                    throw new IOException("ClickHouse did not start: " + Files.readString(log), notYet);
                }
                Thread.sleep(100);
            }
        }
    }

    @Override
    String create(String address, String database) throws IOException, InterruptedException {
        send(address, "create database " + database);
        return "jdbc:clickhouse://" + address + "/" + database;
    }

    private static void send(String address, String sql) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + address + "/"))
                .version(HttpClient.Version.HTTP_1_1)
                .headers("X-ClickHouse-User", USER, "X-ClickHouse-Key", PASSWORD)
                .POST(HttpRequest.BodyPublishers.ofString(sql))
                .build();
        HttpResponse<String> response = Http.CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException(response.body());
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** The data is thrown away, so there is no need to wait for an orderly stop. */
    private static void discard(Process process, Path folder) {
        process.destroyForcibly().onExit().join();
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            System.err.println("could not remove " + folder + ": " + e.getMessage());
        }
    }

    /** Made only by tests that use ClickHouse. */
    private static final class Http {
        static final HttpClient CLIENT = HttpClient.newHttpClient();
    }
}
