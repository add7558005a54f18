package dev.sluice.steps;

import dev.sluice.sql.tree.Relation;
import org.jspecify.annotations.Nullable;

/**
 * What came of examining rows.
 *
 * @param rows how many there were; null in a rehearsal
 * @param passing the rows to hand on, where some were taken out
 * @param failure why the run must not go on
 */
public record Examination(
        Findings findings,
        @Nullable Long rows,
        Relation.@Nullable Ref passing,
        Outcome.@Nullable Change change,
        @Nullable String failure) {}
