package dev.sluice.connectors.database;

import dev.sluice.connectors.Work;
import dev.sluice.sql.SluiceException;
import java.util.List;

/** A line to a database that one thread uses for one piece of work. */
public interface Session extends AutoCloseable {
    /** Sends a statement that a cancel can stop, and gives the rows that it changed, or -1. */
    long send(String sql, Work work);

    /** A small result as text, with NULL as empty text. */
    List<List<String>> lookUp(String sql);

    /** Sends a statement that the user should see in the history. */
    default long run(String sql, Work work) {
        work.sending(sql);
        return send(sql, work);
    }

    /** Sends a statement of Sluice's own bookkeeping. */
    default void keep(String sql) {
        send(sql, Work.UNWATCHED);
    }

    /** Cleans up, where a failure must neither hide the real one nor fail work that is done. */
    default void tidy(String sql) {
        try {
            keep(sql);
        } catch (SluiceException lost) {
            // The server ends a lost session's work, and the next write to the table sweeps what is left.
        }
    }

    /** The first column of a small result. */
    default List<String> list(String sql) {
        return lookUp(sql).stream().map(row -> row.get(0)).toList();
    }

    @Override
    void close();
}
