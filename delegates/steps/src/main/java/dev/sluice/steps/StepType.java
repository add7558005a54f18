package dev.sluice.steps;

import dev.sluice.sql.tree.Relation;
import java.util.List;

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

    /** The settings that stand for the steps whose rows it reads. */
    default List<Setting<?>> inputs() {
        return settings().stream()
                .filter(setting -> setting.kind() == Setting.Kind.STEP)
                .toList();
    }

    /** Turns input relations into an output relation, with no I/O. */
    non-sealed interface Shaping extends StepType {
        Relation.Ref shape(StepContext step);
    }

    /** Looks at or changes a database or a file, and so runs as a job. */
    non-sealed interface Acting extends StepType {
        Outcome act(StepContext step);
    }
}
