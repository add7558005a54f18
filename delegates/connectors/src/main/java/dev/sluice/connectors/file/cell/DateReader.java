package dev.sluice.connectors.file.cell;

import static dev.sluice.connectors.file.cell.DateScanner.MICROS_PER_SECOND;

import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.file.cell.DateScanner.Order;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads dates, times and timestamps. It drops no part of a value, and holds a column to one order of day and month. */
final class DateReader implements CellReader {
    private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
    private static final int LAST_YEAR = 99_999;
    private static final String GIVE_FORMAT = "give the column's format in \"types\", like date 'dd/MM/yyyy'";

    private final Cell cell = new Cell();
    private final DateScanner date = new DateScanner();
    private final Type type;
    private final @Nullable DateFormat format;
    private final ZoneId zone;
    private Order order;

    DateReader(Type type, @Nullable String format, Order order, ZoneId zone) {
        this.type = type;
        this.format = format == null ? null : new DateFormat(format);
        this.order = order;
        this.zone = zone;
    }

    @Override
    public @Nullable Misfit read(Row row, int index, RowWriter out) {
        if (!cell.moveTo(row, index)) {
            out.writeNull();
            return null;
        }
        if (format != null && (cell.kind != Row.Kind.TYPED || !date.scan(cell))) {
            return formatted(format, out);
        }
        if (!date.scan(cell) || date.hasDate != type.isDated()) {
            return new Misfit("is not a " + type, GIVE_FORMAT + ", or declare it as text");
        }
        if (!date.hasDate) {
            out.writeTime(date.microOfDay);
            return null;
        }
        if (date.order != Order.FIXED) {
            Misfit misfit = settleOrder();
            if (misfit != null) {
                return misfit;
            }
        }
        ZoneId offset = date.hasOffset ? ZoneOffset.ofTotalSeconds(date.offsetSeconds) : null;
        return write(date.epochDay(order), date.microOfDay, offset, out);
    }

    private @Nullable Misfit settleOrder() {
        if (order == Order.OPEN) {
            order = date.isAmbiguous() && date.separator == '.' ? Order.DAY_FIRST : date.order;
        }
        if (date.isYearInDoubt() || (order == Order.OPEN && date.isAmbiguous())) {
            return new Misfit("can be read as more than one date", GIVE_FORMAT);
        }
        if (date.order != Order.OPEN && date.order != order) {
            return Misfit.not(
                    "written with the " + (order == Order.DAY_FIRST ? "day" : "month") + " first, as the column is");
        }
        return null;
    }

    private @Nullable Misfit formatted(DateFormat declared, RowWriter out) {
        TemporalAccessor parsed = declared.parse(cell.text());
        LocalDate day = parsed == null ? null : parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed == null ? null : parsed.query(TemporalQueries.localTime());
        boolean fits =
                type.isDated() ? day != null && Math.abs(day.getYear()) <= LAST_YEAR : day == null && time != null;
        if (parsed == null || !fits) {
            return new Misfit(
                    "is not a " + type + " in the format " + Values.shown(declared.pattern),
                    "change the format in \"types\" (yyyy is the year, MM the month, dd the day, HH:mm:ss the time)");
        }
        long nanos = time == null ? 0 : time.toNanoOfDay();
        if (nanos % 1000 != 0) {
            return Misfit.not("a whole number of microseconds");
        }
        if (day == null) {
            out.writeTime(nanos / 1000);
            return null;
        }
        return write((int) day.toEpochDay(), nanos / 1000, parsed.query(TemporalQueries.zone()), out);
    }

    private @Nullable Misfit write(int epochDay, long microOfDay, @Nullable ZoneId ownZone, RowWriter out) {
        long local = epochDay * MICROS_PER_DAY + microOfDay;
        if (type.is(Type.Kind.TIMESTAMPTZ)) {
            return instant(local, ownZone == null ? zone : ownZone, out);
        }
        if (ownZone != null) {
            return new Misfit(
                    "has an offset, which a " + type + " does not keep",
                    "declare the column as timestamptz in \"types\"");
        }
        if (type.is(Type.Kind.TIMESTAMP)) {
            out.writeTimestamp(local);
        } else if (microOfDay == 0) {
            out.writeDate(epochDay);
        } else {
            return new Misfit(
                    "has a time of day, which a date does not keep", "declare the column as timestamp in \"types\"");
        }
        return null;
    }

    private static @Nullable Misfit instant(long local, ZoneId zone, RowWriter out) {
        List<ZoneOffset> offsets = zone instanceof ZoneOffset fixed
                ? List.of(fixed)
                : zone.getRules()
                        .getValidOffsets(LocalDateTime.ofEpochSecond(
                                Math.floorDiv(local, MICROS_PER_SECOND), 0, ZoneOffset.UTC));
        if (offsets.isEmpty()) {
            return new Misfit(
                    "does not exist in " + zone + ", where the clocks skipped it",
                    "declare the column as timestamp in \"types\"");
        }
        out.writeTimestamp(local - offsets.get(0).getTotalSeconds() * MICROS_PER_SECOND);
        return null;
    }
}
