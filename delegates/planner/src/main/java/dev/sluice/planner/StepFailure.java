package dev.sluice.planner;

import dev.sluice.sql.SluiceException;

/** A failure that belongs to a step, which need not be the one that sent the statement. */
public final class StepFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String owner;
    private final SluiceException failure;

    public StepFailure(String owner, SluiceException failure) {
        super(failure.getMessage(), failure);
        this.owner = owner;
        this.failure = failure;
    }

    /** The owner of the relation at fault, as given to the {@link Plan}. */
    public String owner() {
        return owner;
    }

    public SluiceException failure() {
        return failure;
    }
}
