package dev.sluice.connectors.postgres;

import static java.util.Objects.requireNonNull;

import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Locks;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.dialect.Dialect;
import java.sql.SQLException;
import java.time.Duration;

/** Puts a newly built table in the place of an old one, where nobody could tell that from a change of its rows. */
record TableSwap(PostgresSession session, Dialect dialect, TableName target, TableName next) {
    private static final long LONGEST_WAIT_MILLIS = 2000;

    /**
     * Whether the table is nothing but its columns and rows: no grant, index, constraint, trigger, view, policy or
     * comment hangs on it, and no replica, whose readers cannot be seen from here, follows it.
     */
    boolean losesNothing() {
        return !session.lookUp("""
                select 1 from pg_class c
                where c.oid = cast(%s as regclass) and c.relkind = 'r' and c.relpersistence = 'p'
                  and c.relacl is null and c.reloptions is null and c.reltablespace = 0 and c.relreplident = 'd'
                  and not c.relrowsecurity and pg_get_userbyid(c.relowner) = current_user
                  and has_schema_privilege(c.relnamespace, 'create')
                  and not exists (select from pg_depend where refclassid = 'pg_class'::regclass and refobjid = c.oid
                    and not (deptype = 'i' and classid in ('pg_class'::regclass, 'pg_type'::regclass)))
                  and not exists (select from pg_depend where refclassid = 'pg_type'::regclass and refobjid = c.reltype
                    and deptype <> 'i')
                  and not exists (select from pg_depend where classid = 'pg_class'::regclass and objid = c.oid
                    and refclassid <> 'pg_namespace'::regclass)
                  and not exists (select from pg_attribute where attrelid = c.oid and attnum > 0
                    and (attacl is not null or attcollation not in (0, 100)
                      or octet_length(attname) < 60 and col_description(c.oid, attnum) is not null))
                  and not exists (select from pg_default_acl where defaclrole = c.relowner)
                  and not exists (select from pg_publication)
                  and not exists (select from pg_stat_get_wal_senders())
                """.formatted(literal(target))).isEmpty();
    }

    /** To a snapshot from before the new table was committed, it would look empty. */
    boolean outwaitOlderSnapshots(long rows, Work work) {
        String older = "select 1 from pg_stat_get_activity(null) a, pg_class c where c.oid = cast(" + literal(next)
                + " as regclass) and a.datid = (select oid from pg_database where datname = current_database())"
                + " and a.pid <> pg_backend_pid() and a.usesysid is not null and age(a.backend_xmin) >= age(c.xmin)";
        return Locks.await(() -> session.lookUp(older).isEmpty(), patience(rows), work);
    }

    /** Swaps the tables in the open transaction, unless somebody keeps using the old one. */
    boolean attempt(long rows, Work work) {
        if (!Locks.await(this::tryLock, patience(rows), work) || !losesNothing()) {
            return false;
        }
        TableName moved = new TableName(target.schema(), next.name());
        session.run("drop table " + dialect.quote(target), work);
        if (!moved.equals(next)) {
            session.keep("alter table " + dialect.quote(next) + " set schema "
                    + dialect.quote(requireNonNull(target.schema())));
        }
        session.run("alter table " + dialect.quote(moved) + " rename to " + dialect.quote(target.name()), work);
        return true;
    }

    /** Waiting in the lock's queue would hold up every reader that came later. */
    private boolean tryLock() {
        try {
            session.keep("savepoint swap; lock table " + dialect.quote(target) + " in access exclusive mode nowait");
            return true;
        } catch (SluiceException e) {
            if (!(e.getCause() instanceof SQLException cause
                    && PostgresErrors.state(cause).equals("55P03"))) {
                throw e;
            }
            session.keep("rollback to savepoint swap");
            return false;
        }
    }

    /** About as long as it would take to copy the rows instead. */
    private static Duration patience(long rows) {
        return Duration.ofMillis(Math.min(rows / 1000, LONGEST_WAIT_MILLIS));
    }

    private String literal(TableName table) {
        return dialect.string(dialect.quote(table));
    }
}
