package dev.sluice.runtime.rehearsal;

/** The columns that a step needs exist only once the flow runs, or come from a step that has a problem. */
final class NotYetKnown extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotYetKnown() {
        super(null, null, false, false);
    }
}
