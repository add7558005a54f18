package dev.sluice.connectors.file;

import dev.sluice.sql.DeclaredType;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a source step or {@code preview} asks for a file to be read. What is null is found from the file.
 *
 * @param header {@code true}, {@code false} or a row number, as typed
 * @param zone for zoned values that are written with no offset
 */
public record FileSettings(
        @Nullable String sheet,
        @Nullable String header,
        @Nullable String encoding,
        @Nullable String delimiter,
        List<DeclaredType> types,
        ZoneId zone) {}
