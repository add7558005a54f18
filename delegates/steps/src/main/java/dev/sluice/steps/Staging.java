package dev.sluice.steps;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.database.Database;
import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import dev.sluice.sql.tree.Relation;
import java.util.List;

/** Rows that are kept for the later steps of a run. */
record Staging(Origin origin, long rows) {
    /** Where the rows are computed, or the warehouse where nothing may be written there. */
    static Database placeFor(StepContext step, Relation.Ref rows) {
        Database local = step.workspace().localEngine(null);
        return step.computation()
                .home(rows, local)
                .filter(home -> !home.readOnly() && !home.equals(local))
                .orElseGet(() -> step.workspace().database(Workspace.WAREHOUSE));
    }

    static Staging of(StepContext step, Relation.Ref rows, Database place) {
        return step.computation().with(rows, place, site -> {
            boolean moves = !(site.toward(place) instanceof QueryRows);
            List<Relation.Field> fields = site.columns().stream()
                    .map(column ->
                            moves && column.type().is(Type.Kind.OTHER) ? new Column(column.name(), Type.TEXT) : column)
                    .map(Relation.Field::plain)
                    .toList();
            Database.Staged staged = step.computation().stage(site, place);
            return new Staging(new Origin.InTable(place.name(), staged.table(), fields, true), staged.rows());
        });
    }
}
