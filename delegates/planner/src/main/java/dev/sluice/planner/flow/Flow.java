package dev.sluice.planner.flow;

import dev.sluice.sql.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A BPMN process, reduced to what Sluice runs. Elements inside sub-processes are listed with the rest.
 *
 * @param key the process's id
 * @param parameters its data objects
 */
public record Flow(String key, List<Element> elements, List<Arrow> arrows, List<Parameter> parameters) {
    /** @param condition what stands between <code>${</code> and <code>}</code> */
    public record Arrow(
            String id, String from, String to, @Nullable String condition, int line) {}

    /** @param value as written, or null where a run has to give it */
    public record Parameter(
            String name, Type type, @Nullable String value, int line) {}
}
