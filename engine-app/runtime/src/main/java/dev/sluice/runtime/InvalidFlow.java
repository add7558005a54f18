package dev.sluice.runtime;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A flow has problems that keep it from running. */
public final class InvalidFlow extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Problem> problems;

    public InvalidFlow(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(joining("\n")));
        this.problems = List.copyOf(problems);
    }

    public static void throwIfBlocked(List<Problem> problems) {
        if (problems.stream().anyMatch(Problem::blocking)) {
            throw new InvalidFlow(problems);
        }
    }

    public List<Problem> problems() {
        return problems;
    }
}
