package dev.sluice.runtime;

import dev.sluice.steps.Findings;
import dev.sluice.steps.Location;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a flow, as history keeps it.
 *
 * @param file the flow's file, relative to the project
 * @param steps in the order in which they started; a step in a loop is there once for each round
 */
public record Run(
        String id,
        String flow,
        int version,
        String file,
        Status status,
        String startedBy,
        Instant startedAt,
        @Nullable Instant endedAt,
        Map<String, Object> parameters,
        @Nullable String error,
        List<Step> steps) {

    /**
     * @param rows written by a sink, or else yielded; null for a step that was fused into another
     * @param fusedInto the id of the step whose statement computed its rows
     * @param sql what its last attempt sent
     * @param tries each attempt of a step that ran as a job
     */
    public record Step(
            String id,
            String name,
            String type,
            Status status,
            int attempts,
            @Nullable Long rows,
            @Nullable String fusedInto,
            Instant startedAt,
            @Nullable Instant endedAt,
            @Nullable String sql,
            @Nullable String error,
            @Nullable Location wrote,
            List<String> notes,
            @Nullable List<Findings.Profile> profile,
            @Nullable List<Map<String, @Nullable Object>> sample,
            @Nullable List<Findings.Check> checks,
            List<Attempt> tries) {}

    public record Attempt(
            int attempt,
            String node,
            Instant startedAt,
            @Nullable Instant endedAt,
            @Nullable String sql,
            @Nullable String error) {}
}
