package dev.sluice.connectors.database;

import dev.sluice.sql.Names;
import org.jspecify.annotations.Nullable;

/** One entry of {@code connections} in sluice.yaml, with the environment filled in. */
public record ConnectionSettings(
        String name,
        String url,
        @Nullable String user,
        @Nullable String password,
        boolean readOnly) {
    /** Leaves out the password, and the URL that may hold one. */
    @Override
    public String toString() {
        return "connection " + Names.quoted(name);
    }
}
