package dev.sluice.runtime.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchemaVersionTest {
    @Test
    void theVersionThatSkipsFlywayIsThatOfTheNewestScript() throws IOException {
        try (Stream<Path> scripts = Files.list(Path.of(System.getProperty("sluice.root"), "migrations/sql"))) {
            assertThat(scripts.mapToInt(script -> Integer.parseInt(
                                    script.getFileName().toString().replaceAll("^V|__.*", "")))
                            .max())
                    .hasValue(StateStore.SCHEMA_VERSION);
        }
    }
}
