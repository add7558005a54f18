package dev.sluice.runtime.execution;

import dev.sluice.sql.SluiceException;

/** For work that stops at its first problem. */
public final class Failing {
    private Failing() {}

    @SuppressWarnings("DoNotCallSuggester") // It is passed where a check would collect the problem.
    public static void now(SluiceException problem) {
        throw problem;
    }
}
