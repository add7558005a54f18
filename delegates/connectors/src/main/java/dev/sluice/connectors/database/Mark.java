package dev.sluice.connectors.database;

import dev.sluice.connectors.Work;
import dev.sluice.sql.dialect.Dialect;
import java.util.Optional;
import java.util.function.LongSupplier;

/** The mark of one activation on one target. It is read and written under the target's lock. */
public record Mark(JdbcSession session, Dialect dialect, Home home, String activation, String target) {
    /** The rows that the activation wrote, if it has taken effect. */
    Optional<Long> find() {
        return session
                .list("select row_count from " + dialect.quote(home.marks()) + " where activation = "
                        + dialect.string(activation) + " and target = " + dialect.string(target))
                .stream()
                .findFirst()
                .map(Long::valueOf);
    }

    /** Makes the change and the mark in one transaction. */
    public long commit(Work work, LongSupplier change) {
        return session.transaction(work, () -> {
            long rows = change.getAsLong();
            session.keep("insert into " + dialect.quote(home.marks()) + " values (" + dialect.string(activation) + ", "
                    + dialect.string(target) + ", " + rows + ", now())");
            return rows;
        });
    }
}
