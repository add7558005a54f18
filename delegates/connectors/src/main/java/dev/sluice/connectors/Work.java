package dev.sluice.connectors;

import org.jspecify.annotations.Nullable;

/** What a connector tells the step that it works for. */
public interface Work {
    /** For work that nobody watches. */
    Work UNWATCHED = new Work() {};

    /** A statement that moves or changes rows or tables is about to be sent. Catalogue look-ups are left out. */
    default void sending(String sql) {}

    /** This many more rows were streamed. Sources call it every few thousand rows; it throws after a cancel. */
    default void moved(long rows) {}

    /**
     * Rows of a table are about to be removed, so that a crash from now on may leave them gone.
     *
     * @param table null where native SQL may touch any
     */
    default void removing(String connection, @Nullable String table) {}

    /** Something the user should know, though nothing failed. */
    default void note(String message) {}

    /** Until the result is closed, a cancel runs the action, from another thread. */
    default Registration onCancel(Runnable action) {
        return () -> {};
    }

    interface Registration extends AutoCloseable {
        @Override
        void close();
    }
}
