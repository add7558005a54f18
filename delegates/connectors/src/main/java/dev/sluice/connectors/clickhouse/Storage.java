package dev.sluice.connectors.clickhouse;

import dev.sluice.connectors.WriteMode;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * What lies behind a table's name. An exchange moves it to another name.
 *
 * @param views the materialized views that inserts into the table feed, or empty text
 */
record Storage(String uuid, String engine, String views, boolean fenced) {
    private static final String NO_UUID = new UUID(0, 0).toString();
    private static final Set<String> SIMPLE_ENGINES = Set.of("Memory", "Log", "TinyLog", "StripeLog");

    /** Why no copy of the table can be exchanged for it, if that is so. */
    Optional<String> obstacle(WriteMode mode) {
        boolean hasParts =
                engine.endsWith("MergeTree") && !engine.startsWith("Replicated") && !engine.startsWith("Shared");
        if (!views.isEmpty()) {
            return Optional.of("it feeds materialized views (" + views + "), which would not see the new rows");
        } else if (uuid.equals(NO_UUID)) {
            return Optional.of("its database's engine is not Atomic");
        } else if (hasParts || (mode == WriteMode.REPLACE && SIMPLE_ENGINES.contains(engine))) {
            return Optional.empty();
        }
        return Optional.of("its engine is " + engine);
    }
}
