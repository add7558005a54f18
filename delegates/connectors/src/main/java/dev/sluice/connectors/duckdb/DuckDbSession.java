package dev.sluice.connectors.duckdb;

import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Held;
import dev.sluice.connectors.database.JdbcSession;
import dev.sluice.connectors.database.Locks;
import dev.sluice.connectors.database.Outlines;
import dev.sluice.connectors.database.Slot;
import dev.sluice.connectors.database.Zones;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** A connection of its own for each piece of work. They cost little, and so no state outlives the work. */
final class DuckDbSession extends JdbcSession {
    /** DuckDB always lets SQL at the database's own file, so what could read or overwrite that is refused here. */
    private static final Pattern REACHES_FILES = Pattern.compile(
            "^(explain\\b.*?\\b)?(copy|export|import|attach|detach)\\b"
                    + "|\\b(read_(blob|text|duckdb|csv\\w*|json\\w*|ndjson\\w*)|sniff_csv|enable_logging)\\s*\\(",
            Pattern.DOTALL);

    private final DuckDBConnection connection;
    private final Locks locks;
    private final DuckDbErrors errors;
    private final DuckDbTypes types;

    private DuckDbSession(DuckDBConnection connection, Locks locks, DuckDbErrors errors, DuckDbTypes types) {
        super(connection);
        this.connection = connection;
        this.locks = locks;
        this.errors = errors;
        this.types = types;
    }

    static DuckDbSession open(DuckDbInstance instance, DuckDbErrors errors, DuckDbTypes types, ZoneId zone) {
        DuckDbSession session;
        try {
            session = new DuckDbSession(instance.connect(), instance.locks(), errors, types);
        } catch (SQLException e) {
            throw errors.opening(null, e);
        }
        try {
            session.keep("set TimeZone = " + types.dialect().string(Zones.name(zone)));
            return session;
        } catch (SluiceException e) {
            session.close();
            throw e;
        }
    }

    DuckDBConnection connection() {
        return connection;
    }

    @Override
    public SluiceException failure(SQLException cause, String sql) {
        return errors.of(cause, sql);
    }

    @Override
    public Held lock(String key, Work work) {
        return locks.lock(key, work);
    }

    @Override
    public List<Slot> columns(ResultSet result) throws SQLException {
        ResultSetMetaData metadata = result.getMetaData();
        List<Slot> slots = new ArrayList<>();
        for (int i = 1; i <= metadata.getColumnCount(); i++) {
            String name = metadata.getColumnLabel(i);
            slots.add(Slot.optional(name, types.of(name, metadata.getColumnTypeName(i))));
        }
        return slots;
    }

    /** The driver's text of a date or time goes through the JVM's zone and calendar. */
    @Override
    protected @Nullable String text(ResultSet result, int index, Type type) throws SQLException {
        Object value = switch (type.kind()) {
            case DATE -> result.getObject(index, LocalDate.class);
            case TIMESTAMP -> result.getObject(index, LocalDateTime.class);
            case TIMESTAMPTZ -> result.getObject(index, OffsetDateTime.class);
            case TIME -> time(result, index);
            default -> result.getString(index);
        };
        // The driver gives infinity as the outermost day or microsecond.
        long day = value instanceof TemporalAccessor dated ? dated.getLong(ChronoField.EPOCH_DAY) : 0;
        if (Math.abs(day) >= (type.is(Kind.DATE) ? Integer.MAX_VALUE : TimeUnit.MICROSECONDS.toDays(Long.MAX_VALUE))) {
            return day > 0 ? "infinity" : "-infinity";
        }
        return value == null ? null : value.toString();
    }

    private static @Nullable String time(ResultSet result, int index) throws SQLException {
        try {
            return result.getString(index);
        } catch (DateTimeException endOfDay) {
            return "24:00:00";
        }
    }

    @Override
    public boolean needsOwnTransaction(SluiceException failure) {
        return failure.getMessage().contains("CHECKPOINT");
    }

    @Override
    protected void forbidWrites() {
        tidy("rollback");
        keep("begin transaction read only");
    }

    @Override
    public void admit(String sql) {
        if (Outlines.of(sql).stream()
                .anyMatch(outline -> REACHES_FILES.matcher(outline).find())) {
            throw SluiceException.invalid(DuckDbErrors.NO_FILES).withSql(sql);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            // Its work is committed or rolled back already.
        }
    }
}
