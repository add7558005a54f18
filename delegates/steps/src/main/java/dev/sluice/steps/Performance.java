package dev.sluice.steps;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.database.Database;
import dev.sluice.planner.Computation;
import dev.sluice.planner.Fusing;
import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import dev.sluice.sql.tree.Relation;
import java.util.List;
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
        Outcome.@Nullable Change change) {
    /** @param read whether a later step reads its rows */
    public static Performance of(StepType type, StepContext step, Fusing.Handling handling, boolean read) {
        if (type instanceof StepType.Shaping shaping) {
            Relation.Ref shaped = shaping.shape(step);
            return handled(step, shaped, handling, new Performance(null, shaped, null, null, null));
        }
        Outcome outcome = ((StepType.Acting) type).act(step);
        Supplier<Origin> yielded = outcome.yielded();
        Origin origin = yielded != null && (read || !type.writes()) ? yielded.get() : null;
        Performance done = new Performance(
                origin, null, outcome.rows(), origin == null ? null : origin.location(), outcome.change());
        return origin == null || handling == Fusing.Handling.FUSE
                ? done
                : handled(step, step.open(origin), handling, done);
    }

    private static Performance handled(
            StepContext step, Relation.Ref rows, Fusing.Handling handling, Performance done) {
        return switch (handling) {
            case FUSE -> done;
            case COUNT ->
                new Performance(
                        done.origin(),
                        done.shaped(),
                        step.computation().count(rows, step.activation()),
                        done.read(),
                        done.change());
            case STAGE -> staged(step, rows, done);
        };
    }

    /** Rows are kept where they are computed, or in the warehouse where nothing may be written there. */
    private static Performance staged(StepContext step, Relation.Ref rows, Performance done) {
        Computation computation = step.computation();
        Database warehouse = step.workspace().database(Workspace.WAREHOUSE);
        Database local = step.workspace().localEngine(warehouse);
        Database place = computation
                .home(rows, warehouse)
                .filter(home -> !home.readOnly() && !home.equals(local))
                .orElse(warehouse);
        return computation.with(rows, place, site -> {
            boolean moves = !(site.toward(place) instanceof QueryRows);
            List<Relation.Field> fields = site.columns().stream()
                    .map(column ->
                            moves && column.type().is(Type.Kind.OTHER) ? new Column(column.name(), Type.TEXT) : column)
                    .map(Relation.Field::plain)
                    .toList();
            Database.Staged staged = computation.stage(site, place);
            Origin origin = new Origin.InTable(place.name(), staged.table(), fields, true);
            return new Performance(
                    origin, null, done.rows() != null ? done.rows() : staged.rows(), done.read(), done.change());
        });
    }
}
