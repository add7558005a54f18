package dev.sluice.connectors.database;

import static dev.sluice.connectors.database.Harness.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestServers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest {
    static Stream<TestDatabase> servers() {
        return Stream.of(TestServers.postgres(), TestServers.clickhouse());
    }

    private static SluiceException refusal(Code code, String url, String user, String password) {
        try (Database database =
                Databases.open(new ConnectionSettings("shop", url, user, password, false), ZoneOffset.UTC)) {
            SluiceException failure = failure(code, database::tables);
            assertThat(failure.getMessage())
                    .startsWith("connection \"shop\" ")
                    .endsWith("in sluice.yaml.")
                    .doesNotContain("s3cret");
            return failure;
        }
    }

    @ParameterizedTest
    @MethodSource("servers")
    void aWrongOrMissingPasswordIsInvalid(TestDatabase server) {
        assertThat(refusal(Code.INVALID, server.url(), server.user(), "wrong-s3cret"))
                .hasMessageContaining("password");
        assertThat(refusal(Code.INVALID, server.url(), server.user(), null)).hasMessageContaining("password");
    }

    @ParameterizedTest
    @MethodSource("servers")
    void aMissingDatabaseIsInvalid(TestDatabase server) {
        assertThat(refusal(Code.INVALID, server.url() + "_none", server.user(), server.password()))
                .hasMessageContaining("does not exist");
    }

    @ParameterizedTest
    @MethodSource("servers")
    void theLoginMayBeInTheUrl(TestDatabase server) {
        String url = server.url() + "?user=" + server.user() + "&password=" + server.password();
        try (Database database =
                Databases.open(new ConnectionSettings("shop", url, null, null, false), ZoneOffset.ofHours(3))) {
            assertThat(Harness.sql(database, "select 1")).containsExactly(Harness.row(1L));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "clickhouse"})
    void aClosedPortIsTransientAndAMalformedUrlInvalid(String kind) throws IOException {
        int port;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        String place = "127.0.0.1:" + port + "/shop";

        assertThat(refusal(Code.TRANSIENT, "jdbc:" + kind + "://" + place + "?password=s3cret", "etl", null))
                .hasMessageContaining("cannot be reached");
        assertThat(refusal(Code.INVALID, "jdbc:" + kind + "://etl:s3cret@" + place, null, null))
                .hasMessageContaining("HOST");
    }

    @Test
    void anUnknownUrlListsTheKnownForms() {
        ConnectionSettings settings =
                new ConnectionSettings("shop", "postgres://etl:s3cret@db/shop", null, null, false);

        assertThat(failure(Code.INVALID, () -> Databases.dialectOf(settings)).getMessage())
                .contains("jdbc:postgresql:", "jdbc:clickhouse:")
                .doesNotContain("s3cret");
    }
}
