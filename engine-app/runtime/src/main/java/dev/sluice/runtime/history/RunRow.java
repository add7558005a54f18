package dev.sluice.runtime.history;

import dev.sluice.runtime.Status;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code sluice_run}. */
public record RunRow(
        String id,
        String flow,
        int version,
        String flowFile,
        Status status,
        String startedBy,
        Instant startedAt,
        @Nullable Instant endedAt,
        String parameters,
        @Nullable String error) {}
