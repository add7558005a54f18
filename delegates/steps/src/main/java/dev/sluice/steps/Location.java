package dev.sluice.steps;

import dev.sluice.connectors.database.Database;
import dev.sluice.sql.TableName;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table or a file that a step reads or writes.
 *
 * @param connection null for a file
 * @param name the table as a user would type it, or the file's path; null where native SQL may touch any table
 */
public record Location(
        @Nullable String connection, @Nullable String name) {
    public static Location of(Database database, TableName table) {
        return new Location(database.name(), table.toString());
    }

    public static Location anywhereIn(Database database) {
        return new Location(database.name(), null);
    }

    public static Location file(String path) {
        return new Location(null, path);
    }

    public boolean mayOverlap(Location other) {
        return Objects.equals(connection, other.connection)
                && (name == null || other.name == null || name.equals(other.name));
    }
}
