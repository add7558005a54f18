package dev.sluice.runtime.history;

import dev.sluice.steps.Findings;
import dev.sluice.steps.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an activation touched.
 *
 * @param removes whether its write may have removed rows
 */
public record Effects(
        List<Location> read,
        @Nullable Location wrote,
        boolean removes,
        List<String> notes,
        @Nullable Findings findings) {
    public static final Effects NONE = new Effects(List.of(), null, false, List.of(), null);
}
