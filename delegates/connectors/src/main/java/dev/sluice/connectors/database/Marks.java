package dev.sluice.connectors.database;

import dev.sluice.connectors.Work;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.dialect.Dialect;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The record of the activations that took effect, kept in the database so that it commits with their rows. */
final class Marks {
    private final Catalog catalog;
    private final Dialect dialect;
    private volatile @Nullable Home home;
    private volatile Instant nextCheck = Instant.MIN;

    Marks(Catalog catalog) {
        this.catalog = catalog;
        this.dialect = catalog.dialect;
    }

    /** Finds or makes the home. Once a day, and whenever somebody has dropped it, that is done anew. */
    Home home(JdbcSession session) {
        Home known = home;
        if (known != null && Instant.now().isBefore(nextCheck) && exists(session, known)) {
            return known;
        }
        try (Held lock = session.lock(Catalog.OWN, Work.UNWATCHED)) {
            Home settled = Home.settle(session, catalog, candidate -> furnish(session, candidate));
            home = settled;
            nextCheck = Instant.now().plus(Duration.ofDays(1));
            return settled;
        }
    }

    private boolean exists(JdbcSession session, Home candidate) {
        try {
            session.lookUp("select 1 from " + dialect.quote(candidate.marks()) + " limit 0");
            return true;
        } catch (SluiceException e) {
            if (e.code() != Code.INVALID) {
                throw e;
            }
            return false;
        }
    }

    private void furnish(JdbcSession session, Home candidate) {
        String marks = dialect.quote(candidate.marks());
        if (!exists(session, candidate)) {
            session.transaction(Work.UNWATCHED, () -> {
                if (!catalog.schemas(session).contains(candidate.schema())) {
                    session.keep("create schema " + dialect.quote(candidate.schema()));
                }
                session.keep("create table " + marks + " (activation text, target text, row_count bigint not null,"
                        + " written_at timestamptz not null, primary key (activation, target))");
                return 0;
            });
        }
        session.keep(
                "delete from " + marks + " where written_at < now() - interval '" + Home.DAYS_MARKS_LAST + " days'");
    }

    Mark of(JdbcSession session, String activation, String target) {
        Home found = home(session);
        return new Mark(session, dialect, found, activation, target);
    }
}
