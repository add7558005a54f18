package dev.sluice.runtime;

import dev.sluice.sql.Names;

public enum Status {
    RUNNING,
    /** For the next attempt. */
    WAITING,
    SUCCEEDED,
    FAILED,
    CANCELLED;

    @Override
    public String toString() {
        return Names.fold(name());
    }
}
