package dev.sluice.steps;

import dev.sluice.sql.tree.Relation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What an acting step did.
 *
 * @param yielded finds the rows that it yields; it is asked only where a later step reads them
 * @param rows the rows written or changed, where that is known
 */
public record Outcome(
        @Nullable Supplier<Origin> yielded,
        @Nullable Long rows,
        @Nullable Change change) {
    /**
     * @param removes whether rows that were there may be gone
     * @param added the rows that were written
     */
    public record Change(Location location, boolean removes, Relation.@Nullable Ref added) {}

    public static Outcome reading(Origin origin) {
        return new Outcome(() -> origin, null, null);
    }
}
