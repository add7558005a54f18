package dev.sluice.planner.flow;

import dev.sluice.sql.Names;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node of a flow.
 *
 * @param name what the diagram shows: the element's name, or else its id
 * @param parent the sub-process that holds it
 * @param defaultArrow taken where no condition holds
 */
public record Element(
        String id,
        String name,
        int line,
        @Nullable String parent,
        Kind kind,
        @Nullable Repeat repeat,
        @Nullable String defaultArrow) {

    public sealed interface Kind {}

    public enum Control implements Kind {
        START,
        END,
        TERMINATE,
        EXCLUSIVE_GATEWAY,
        PARALLEL_GATEWAY,
        INCLUSIVE_GATEWAY,
        SUB_PROCESS,
        /** A plain task or an empty event, which only marks a place. */
        MARKER
    }

    /** @param retries a cycle such as R3/PT1M */
    public record Step(
            String type,
            Map<String, String> settings,
            @Nullable String retries) implements Kind {}

    public record ErrorEnd(String code) implements Kind {}

    /** @param code null to catch every error */
    public record ErrorBoundary(String attachedTo, @Nullable String code) implements Kind {}

    /**
     * A multi-instance loop, over a count or over a list.
     *
     * @param count an expression, as in a condition
     * @param list a parameter's name
     * @param item the name that each of the list's values goes by
     * @param index the name of the round's number
     * @param until a condition that ends the loop early
     */
    public record Repeat(
            boolean sequential,
            @Nullable String count,
            @Nullable String list,
            @Nullable String item,
            String index,
            @Nullable String until) {}

    public boolean isStep() {
        return kind instanceof Step;
    }

    public Step step() {
        return (Step) kind;
    }

    /** How a message names it. */
    public String label() {
        return (isStep() ? "step " : "element ") + Names.quoted(name);
    }
}
