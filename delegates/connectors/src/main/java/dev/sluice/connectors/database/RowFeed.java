package dev.sluice.connectors.database;

import dev.sluice.connectors.RowValues;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Work;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import dev.sluice.sql.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Where a decoder sends a result: it counts rows, reports progress, and refuses what no portable type holds. */
public final class RowFeed {
    private static final int ROWS_PER_REPORT = 4096;
    private static final long MICROS_PER_DAY = TimeUnit.DAYS.toMicros(1);

    private final List<Column> columns;
    private final RowWriter out;
    private final Work work;
    private long rows;

    public RowFeed(List<Column> columns, RowWriter out, Work work) {
        this.columns = columns;
        this.out = out;
        this.work = work;
    }

    /** A feed for a native result, whose columns may repeat a name. */
    public static RowFeed ofResult(List<Slot> slots, Function<List<Column>, RowWriter> result, Work work) {
        Set<String> taken = new HashSet<>();
        List<Column> columns = new ArrayList<>();
        for (Slot slot : slots) {
            columns.add(new Column(Names.claim(slot.name(), taken), slot.type()));
        }
        return new RowFeed(columns, result.apply(columns), work);
    }

    /** The type in which a decoder takes a column: a decimal of 64 bits or of 128, and text for what has no other. */
    public static Type exported(Type type) {
        if (type.is(Kind.DECIMAL) && !type.isUnbounded()) {
            return Type.decimal(isWide(type) ? Type.MAX_PRECISION : RowEncoder.LONG_DIGITS, type.scale());
        }
        return type.isUnbounded() || type.is(Kind.UUID) || type.is(Kind.JSON) || type.is(Kind.OTHER) ? Type.TEXT : type;
    }

    public static boolean isWide(Type decimal) {
        return decimal.precision() > RowEncoder.LONG_DIGITS;
    }

    public Type[] types() {
        return columns.stream().map(Column::type).toArray(Type[]::new);
    }

    public RowWriter out() {
        return out;
    }

    /** Text from a database that does not check its encoding. */
    public void text(int column, byte[] bytes, int offset, int length) {
        if (!Utf8.isWellFormed(bytes, offset, length)) {
            throw unreadable(column, Arrays.copyOfRange(bytes, offset, offset + length));
        }
        out.writeBytes(bytes, offset, length);
    }

    public void time(int column, long microOfDay) {
        if (microOfDay < 0 || microOfDay >= MICROS_PER_DAY) {
            Duration span = Duration.of(microOfDay, ChronoUnit.MICROS).abs();
            String sign = microOfDay < 0 ? "-" : "";
            throw unreadable(
                    column,
                    String.format(
                            Locale.ROOT,
                            "%s%02d:%02d:%02d",
                            sign,
                            span.toHours(),
                            span.toMinutesPart(),
                            span.toSecondsPart()));
        }
        out.writeTime(microOfDay);
    }

    /** A decimal from the halves of a 128-bit integer. */
    public void decimal(long high, long low, int scale) {
        if (high == low >> 63) {
            out.writeDecimal(low, scale);
        } else {
            byte[] bytes = ByteBuffer.allocate(16).putLong(high).putLong(low).array();
            out.writeDecimal(new BigDecimal(new BigInteger(bytes), scale));
        }
    }

    /** A value in the text that databases print: ISO 8601, with a space or a T, and an offset on instants. */
    public void parse(int column, String text) {
        try {
            Object value = switch (columns.get(column).type().kind()) {
                case INTEGER -> Long.valueOf(text);
                case DECIMAL -> new BigDecimal(text);
                case DOUBLE -> parseDouble(text);
                case BOOLEAN -> text.startsWith("t");
                case DATE -> LocalDate.parse(text);
                case TIME -> LocalTime.parse(text);
                case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
                case TIMESTAMPTZ -> OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
                default -> text;
            };
            if (value instanceof Temporal time
                    && !(value instanceof LocalDate)
                    && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
                throw unreadable(column, text);
            }
            RowValues.write(out, value);
        } catch (NumberFormatException | DateTimeException e) {
            throw unreadable(column, text);
        }
    }

    private static Double parseDouble(String text) {
        return Double.valueOf(text.replace("inf", "Infinity").replace("nan", "NaN"));
    }

    public SluiceException unreadable(int column, Object value) {
        Column source = columns.get(column);
        return SluiceException.data(
                "column " + Names.quoted(source.name()) + " holds " + Values.shown(value) + ", which no portable "
                        + source.type() + " can hold. Filter the value out, or convert it in a native query.");
    }

    public void endRow() {
        out.endRow();
        if (++rows % ROWS_PER_REPORT == 0) {
            work.moved(ROWS_PER_REPORT);
        }
    }

    public long finish() {
        work.moved(rows % ROWS_PER_REPORT);
        return rows;
    }
}
