package dev.sluice.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.connectors.RowValues;
import dev.sluice.connectors.RowWriter;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Checks each value against its stored column, and hands those that fit to one database's bulk format. */
public abstract class RowEncoder implements RowWriter {
    /** The most digits that a long always holds. */
    public static final int LONG_DIGITS = 18;

    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();
    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final Placement[] placements;
    private final NativeType[] types;
    private byte[] scratch = new byte[256];
    private int column;
    private long rows;

    protected RowEncoder(Layout layout) {
        placements = layout.placements().toArray(Placement[]::new);
        types = layout.slots().stream().map(Slot::nativeType).toArray(NativeType[]::new);
    }

    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    protected abstract void putNull();

    protected abstract void putBoolean(boolean value);

    protected abstract void putInteger(long value);

    /** At the column's scale, where it has one. */
    protected abstract void putDecimal(long unscaled, int scale);

    /** The same for a decimal of more than {@link #LONG_DIGITS} digits. */
    protected abstract void putLongDecimal(BigDecimal value);

    protected abstract void putDouble(double value);

    protected abstract void putBytes(byte[] bytes, int offset, int length);

    protected abstract void putUuid(UUID value);

    protected abstract void putDate(int epochDay);

    protected abstract void putTime(long microOfDay);

    protected abstract void putTimestamp(long epochMicros);

    protected abstract void putEndOfRow();

    protected final Placement placement() {
        return placements[column];
    }

    protected final NativeType nativeType() {
        return types[column];
    }

    public final long rows() {
        return rows;
    }

    @Override
    public final void writeNull() {
        if (!placement().slot().nullable()) {
            throw placement().refuseNull();
        }
        putNull();
        column++;
    }

    @Override
    public final void writeBoolean(boolean value) {
        putBoolean(value);
        column++;
    }

    @Override
    public final void writeInteger(long value) {
        if (outside(value)) {
            throw placement().refuse(value);
        }
        putInteger(value);
        column++;
    }

    @Override
    public final void writeDecimal(long unscaled, int scale) {
        Type type = nativeType().type();
        int padding = type.isUnbounded() ? 0 : type.scale() - scale;
        int room = (type.isUnbounded() ? LONG_DIGITS : Math.min(type.precision(), LONG_DIGITS)) - padding;
        if (padding >= 0 && room >= 0 && unscaled < POWERS_OF_TEN[room] && unscaled > -POWERS_OF_TEN[room]) {
            putDecimal(unscaled * POWERS_OF_TEN[padding], scale + padding);
            column++;
        } else {
            writeDecimal(BigDecimal.valueOf(unscaled, scale));
        }
    }

    @Override
    public final void writeDecimal(BigDecimal value) {
        Type type = nativeType().type();
        int scale = type.isUnbounded() ? Math.max(value.scale(), 0) : type.scale();
        BigDecimal scaled = value.setScale(scale, RoundingMode.DOWN);
        if (scaled.compareTo(value) != 0 || (!type.isUnbounded() && scaled.precision() > type.precision())) {
            throw placement().refuse(value);
        }
        if (scaled.precision() <= LONG_DIGITS) {
            putDecimal(scaled.unscaledValue().longValue(), scale);
        } else {
            putLongDecimal(scaled);
        }
        column++;
    }

    @Override
    public final void writeDouble(double value) {
        putDouble(value);
        column++;
    }

    @Override
    public final void writeText(String value) {
        if (scratch.length < value.length() * 3L) {
            scratch = new byte[Math.multiplyExact(value.length(), 3)];
        }
        int length = Utf8.encode(value, scratch);
        if (length < 0) {
            throw placement().refuse(value, ": it has half of a surrogate pair. Repair the text at its source.");
        }
        writeBytes(scratch, 0, length);
    }

    @Override
    public final void writeBytes(byte[] bytes, int offset, int length) {
        NativeType type = nativeType();
        if (type.type().is(Kind.UUID)) {
            String text = new String(bytes, offset, length, UTF_8);
            if (!UUID_FORM.matcher(text).matches()) {
                throw placement().refuse(text);
            }
            putUuid(UUID.fromString(text));
        } else if (length > type.max() && Utf8.characters(bytes, offset, length) > type.max()) {
            throw placement().refuse(new String(bytes, offset, length, UTF_8));
        } else {
            putBytes(bytes, offset, length);
        }
        column++;
    }

    @Override
    public final void writeDate(int epochDay) {
        if (outside(epochDay)) {
            throw refuseDated(LocalDate.ofEpochDay(epochDay), LocalDate::ofEpochDay);
        }
        putDate(epochDay);
        column++;
    }

    @Override
    public final void writeTime(long microOfDay) {
        putTime(microOfDay);
        column++;
    }

    @Override
    public final void writeTimestamp(long epochMicros) {
        if (outside(epochMicros)) {
            Instant instant = RowValues.instant(epochMicros);
            throw refuseDated(
                    nativeType().type().is(Kind.TIMESTAMP) ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : instant,
                    bound -> LocalDate.ofInstant(RowValues.instant(bound), ZoneOffset.UTC));
        }
        putTimestamp(epochMicros);
        column++;
    }

    @Override
    public final void endRow() {
        if (column != types.length) {
            throw new IllegalStateException("a row has " + column + " values for " + types.length + " columns");
        }
        column = 0;
        rows++;
        putEndOfRow();
    }

    private boolean outside(long value) {
        return value < nativeType().min() || value > nativeType().max();
    }

    private SluiceException refuseDated(Object value, LongFunction<LocalDate> day) {
        NativeType type = nativeType();
        return placement()
                .refuse(
                        value,
                        ": it is " + type.name() + ", and the database's dates run from " + day.apply(type.min())
                                + " to " + day.apply(type.max()) + ". Store it as text, or filter the value out.");
    }
}
