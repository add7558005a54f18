package dev.sluice.runtime;

/** Hears of work while it goes on, from any thread. */
public interface Progress {
    Progress SILENT = new Progress() {};

    /** @param task tells apart the pieces of work that overlap */
    default void started(Object task, String name) {}

    default void moved(Object task, long rows) {}

    default void ended(Object task) {}

    default void say(String message) {}
}
