package dev.sluice.steps;

import dev.sluice.connectors.database.Database;
import dev.sluice.sql.tree.Relation;
import java.util.List;
import java.util.Map;

/** A kind of step: the one declaration behind its delegate, its validation and its reference page. */
public sealed interface StepType {
    /** The name in {@code flowable:delegateExpression}. */
    String name();

    String summary();

    List<Setting<?>> settings();

    /** Groups of settings of which exactly one has to be given. */
    default List<List<Setting<?>>> alternatives() {
        return List.of();
    }

    default boolean yields() {
        return true;
    }

    default boolean writes() {
        return false;
    }

    /** Whether its rows are in the flow itself, so that no write can change them. */
    default boolean isConstant() {
        return false;
    }

    /** Whether, with these settings, it writes a table beside the rows that it hands on. */
    default boolean writesAside(Map<String, String> settings) {
        return false;
    }

    /** Turns input relations into an output relation, with no I/O. */
    non-sealed interface Shaping extends StepType {
        Relation.Ref shape(StepContext step);
    }

    /** Computes its input to look at it, and hands it on. */
    non-sealed interface Examining extends StepType {
        /** @param place where the rows are, and where it may write */
        Examination examine(StepContext step, Relation.Ref rows, Database place);

        /** The rows that it would hand on, for a preview. */
        default Relation.Ref passing(StepContext step) {
            return step.input().ref();
        }
    }

    /** Looks at or changes a database or a file, and so runs as a job. */
    non-sealed interface Acting extends StepType {
        Outcome act(StepContext step);
    }
}
