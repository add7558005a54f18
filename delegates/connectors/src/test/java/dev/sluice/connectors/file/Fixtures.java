package dev.sluice.connectors.file;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.connectors.RowCollector;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.RowValues;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Work;
import dev.sluice.sql.Column;
import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;

/** Short ways to make files and to compare what is read. */
final class Fixtures {
    static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private Fixtures() {}

    record Given(List<Column> columns, List<List<Object>> rows) implements RowSource {
        @Override
        public long writeTo(RowWriter out, Work work) {
            for (List<Object> row : rows) {
                row.forEach(value -> RowValues.write(out, value));
                out.endRow();
            }
            return rows.size();
        }
    }

    static Path save(Path file, String text) {
        return save(file, text.getBytes(StandardCharsets.UTF_8));
    }

    static Path save(Path file, byte[] bytes) {
        try {
            return Files.write(file, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static DeclaredType declare(String column, Type type) {
        return new DeclaredType(column, type, null);
    }

    static FileRows open(Path file, DeclaredType... types) {
        return open(file, new FileSettings(null, null, null, null, List.of(types), BERLIN));
    }

    static FileRows open(Path file, FileSettings settings) {
        return DataFiles.open(file, file.getFileName().toString(), settings, Work.UNWATCHED);
    }

    static FileSettings settings(String sheet, String header, String encoding, String delimiter) {
        return new FileSettings(sheet, header, encoding, delimiter, List.of(), BERLIN);
    }

    /** Each column as "name type". */
    static List<String> columns(RowSource source) {
        return source.columns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }

    /** Each row with bars between its values, and NULL as ∅. */
    static List<String> rows(RowSource source) {
        return RowCollector.all(source, Work.UNWATCHED).stream()
                .map(row -> row.stream()
                        .map(value -> value == null ? "∅" : Values.text(value, BERLIN))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    static String notes(FileRows rows) {
        return String.join("\n", rows.notes());
    }

    /** The failure as "CODE setting: message". */
    static String failure(Runnable action) {
        SluiceException e = catchThrowableOfType(SluiceException.class, action::run);
        return e == null
                ? "no failure"
                : e.code() + (e.setting() == null ? "" : " " + e.setting()) + ": " + e.getMessage();
    }
}
