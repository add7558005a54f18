package dev.sluice.runtime.history;

import dev.sluice.planner.flow.Element;
import dev.sluice.runtime.Status;
import dev.sluice.steps.Origin;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row of {@code sluice_activation}: one token passing one step. */
public record Activation(
        String id,
        String runId,
        int seq,
        String stepId,
        String stepName,
        String stepType,
        String roundKey,
        String inputs,
        String variables,
        Status status,
        int attempts,
        Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable String origin,
        @Nullable String effects,
        @Nullable Long rowCount,
        @Nullable String fusedInto,
        @Nullable String sqlText,
        @Nullable String error) {

    /**
     * @param fused it has nothing to do until a later step reads it, and so is done already
     * @param origin where its rows are, if that is known already
     */
    public static Activation started(
            String runId,
            int seq,
            Element step,
            String roundKey,
            Map<String, List<String>> inputs,
            Map<String, Object> variables,
            boolean fused,
            @Nullable Origin origin) {
        Instant now = Instant.now();
        return new Activation(
                runId + "_" + seq,
                runId,
                seq,
                step.id(),
                step.name(),
                step.step().type(),
                roundKey,
                StoredJson.write(inputs),
                StoredJson.writeValues(variables),
                fused ? Status.SUCCEEDED : Status.RUNNING,
                fused ? 1 : 0,
                now,
                fused ? now : null,
                origin == null ? null : StoredJson.write(origin),
                null,
                null,
                null,
                null,
                null);
    }

    public List<String> inputIds() {
        return readInputs().values().stream().flatMap(List::stream).toList();
    }

    /** The activations behind each of the step's inputs. */
    public Map<String, List<String>> readInputs() {
        return StoredJson.readNames(inputs);
    }

    public Map<String, Object> readVariables() {
        return StoredJson.readValues(variables);
    }

    public Optional<Origin> readOrigin() {
        return Optional.ofNullable(origin).map(json -> StoredJson.read(json, Origin.class));
    }

    public Effects readEffects() {
        return effects == null ? Effects.NONE : StoredJson.read(effects, Effects.class);
    }
}
