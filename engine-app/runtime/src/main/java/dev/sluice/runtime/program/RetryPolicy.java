package dev.sluice.runtime.program;

import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How often a failed step is tried, and after what pauses. */
public sealed interface RetryPolicy {
    /** The pause before the next attempt, or empty where this failure is final. */
    Optional<Duration> pauseAfter(int attempt, SluiceException failure);

    /** @param cycle a {@code flowable:failedJobRetryTimeCycle}, or null */
    static RetryPolicy of(@Nullable String cycle, Parameters parameters) {
        if (cycle == null) {
            return new BackOff();
        }
        String text = parameters.substitute(cycle);
        Matcher parts = Pattern.compile("R([1-9][0-9]{0,5})/(P.+)").matcher(text);
        try {
            if (parts.matches()) {
                return new Cycle(Integer.parseInt(parts.group(1)), Duration.parse(parts.group(2)));
            }
        } catch (DateTimeParseException e) {
            throw invalid(text);
        }
        throw invalid(text);
    }

    private static SluiceException invalid(String text) {
        return SluiceException.invalid(
                        Values.shown(text) + " is not a retry cycle. Write R3/PT1M for three attempts, a minute apart.")
                .in("failedJobRetryTimeCycle");
    }

    /** Any failure is tried again. */
    record Cycle(int attempts, Duration pause) implements RetryPolicy {
        @Override
        public Optional<Duration> pauseAfter(int attempt, SluiceException failure) {
            return attempt < attempts ? Optional.of(pause) : Optional.empty();
        }
    }

    /** A lost connection or a deadlock is tried again after 1, 2, 4 and 8 seconds. */
    record BackOff() implements RetryPolicy {
        private static final int ATTEMPTS = 5;

        @Override
        public Optional<Duration> pauseAfter(int attempt, SluiceException failure) {
            return failure.code() == SluiceException.Code.TRANSIENT && attempt < ATTEMPTS
                    ? Optional.of(Duration.ofSeconds(1L << (attempt - 1)))
                    : Optional.empty();
        }
    }
}
