package dev.sluice.connectors;

import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A writer for code that wants each value as the Java object of its {@link Type.Kind}. */
public abstract class ValueWriter implements RowWriter {
    private final List<Column> columns;
    private int next;

    protected ValueWriter(List<Column> columns) {
        this.columns = columns;
    }

    protected abstract void value(int column, @Nullable Object value);

    protected abstract void row();

    private void put(@Nullable Object value) {
        value(next++, value);
    }

    private Type type() {
        return columns.get(next).type();
    }

    @Override
    public final void writeNull() {
        put(null);
    }

    @Override
    public final void writeBoolean(boolean value) {
        put(value);
    }

    @Override
    public final void writeInteger(long value) {
        put(value);
    }

    @Override
    public final void writeDecimal(long unscaled, int scale) {
        writeDecimal(BigDecimal.valueOf(unscaled, scale));
    }

    /** A decimal shows its column's scale, whichever database it came from. One with no scale shows no padding. */
    @Override
    public final void writeDecimal(BigDecimal value) {
        BigDecimal bare = value.scale() > type().scale() ? value.stripTrailingZeros() : value;
        put(bare.setScale(Math.max(bare.scale(), type().scale()), RoundingMode.UNNECESSARY));
    }

    @Override
    public final void writeDouble(double value) {
        put(value);
    }

    @Override
    public final void writeText(String value) {
        put(value);
    }

    @Override
    public final void writeBytes(byte[] bytes, int offset, int length) {
        put(
                type().is(Type.Kind.BINARY)
                        ? Arrays.copyOfRange(bytes, offset, offset + length)
                        : new String(bytes, offset, length, StandardCharsets.UTF_8));
    }

    @Override
    public final void writeDate(int epochDay) {
        put(LocalDate.ofEpochDay(epochDay));
    }

    @Override
    public final void writeTime(long microOfDay) {
        put(LocalTime.ofNanoOfDay(microOfDay * 1000));
    }

    @Override
    public final void writeTimestamp(long epochMicros) {
        Instant instant = RowValues.instant(epochMicros);
        put(type().is(Type.Kind.TIMESTAMPTZ) ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
    }

    @Override
    public final void endRow() {
        next = 0;
        row();
    }
}
