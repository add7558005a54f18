package dev.sluice.steps;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a step saw in its rows. Each value is text, a number, a boolean or null, so that it is stored as it is shown.
 *
 * @param sample the first rows
 */
public record Findings(
        @Nullable List<Profile> profile, @Nullable List<Map<String, @Nullable Object>> sample, List<Check> checks) {
    /**
     * @param empty NULL and empty text
     * @param distinct leaves NULL out
     */
    public record Profile(
            String column,
            long rows,
            long empty,
            @Nullable Object distinct,
            @Nullable Object min,
            @Nullable Object max,
            @Nullable Object avg,
            @Nullable Object minLength,
            @Nullable Object avgLength,
            @Nullable Object maxLength,
            List<Frequency> top) {}

    public record Frequency(@Nullable Object value, long count) {}

    /** @param failed the rows that broke it; for a rule on aggregates, 1 or 0 */
    public record Check(String rule, long failed, List<Map<String, @Nullable Object>> sample) {}

    public List<Check> broken() {
        return checks.stream().filter(check -> check.failed() > 0).toList();
    }
}
