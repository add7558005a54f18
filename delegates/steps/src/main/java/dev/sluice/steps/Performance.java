package dev.sluice.steps;

import static java.util.Objects.requireNonNull;

import dev.sluice.connectors.database.Database;
import dev.sluice.planner.Fusing;
import dev.sluice.sql.tree.Relation;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What came of running one step: its own work, and then whatever {@link Fusing} asks for its rows.
 *
 * @param origin where later steps read its rows; null where they plan them again, or there are none
 * @param shaped the relation that a shaping step added to the plan
 * @param rows null where they were not computed
 * @param read the table or file that an acting step yields
 */
public record Performance(
        @Nullable Origin origin,
        Relation.@Nullable Ref shaped,
        @Nullable Long rows,
        @Nullable Location read,
        Outcome.@Nullable Change change,
        @Nullable Examination examination) {

    /** @param read whether a later step reads its rows */
    public static Performance of(StepType type, StepContext step, Fusing.Handling handling, boolean read) {
        if (type instanceof StepType.Shaping shaping) {
            return shaped(shaping.shape(step)).handled(step, handling);
        } else if (type instanceof StepType.Examining examining) {
            return handling == Fusing.Handling.FUSE ? shaped(examining.passing(step)) : examined(examining, step, read);
        }
        Outcome outcome = ((StepType.Acting) type).act(step);
        Supplier<Origin> yielded = outcome.yielded();
        Origin origin = yielded != null && (read || !type.writes()) ? yielded.get() : null;
        return new Performance(
                        origin, null, outcome.rows(), origin == null ? null : origin.location(), outcome.change(), null)
                .handled(step, handling);
    }

    private static Performance shaped(Relation.Ref rows) {
        return new Performance(null, rows, null, null, null, null);
    }

    private Performance handled(StepContext step, Fusing.Handling handling) {
        if (handling == Fusing.Handling.FUSE) {
            return this;
        }
        Relation.Ref yielded = origin != null ? step.open(origin) : requireNonNull(shaped);
        if (handling == Fusing.Handling.COUNT) {
            return new Performance(
                    origin, shaped, step.computation().count(yielded, step.activation()), read, change, null);
        }
        Staging staged = Staging.of(step, yielded, Staging.placeFor(step, yielded));
        return new Performance(staged.origin(), null, rows != null ? rows : staged.rows(), read, change, null);
    }

    /** The rows are staged first, so that those examined are those handed on, and a file is loaded only once. */
    private static Performance examined(StepType.Examining type, StepContext step, boolean read) {
        Relation.Ref input = step.input().ref();
        Database place = Staging.placeFor(step, input);
        boolean inPlace = step.computation()
                .home(input, step.workspace().localEngine(null))
                .equals(Optional.of(place));
        Staging staged = (read || !inPlace) ? Staging.of(step, input, place) : null;
        Examination examination = type.examine(step, staged == null ? input : step.open(staged.origin()), place);
        if (examination.passing() != null) {
            staged = Staging.of(step, examination.passing(), place);
        }
        return staged == null
                ? new Performance(null, null, examination.rows(), null, examination.change(), examination)
                : new Performance(staged.origin(), null, staged.rows(), null, examination.change(), examination);
    }
}
