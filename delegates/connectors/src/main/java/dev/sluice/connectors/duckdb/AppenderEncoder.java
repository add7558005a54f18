package dev.sluice.connectors.duckdb;

import dev.sluice.connectors.database.Layout;
import dev.sluice.connectors.database.RowEncoder;
import dev.sluice.sql.SluiceException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Function;
import org.duckdb.DuckDBAppender;

/** Hands rows to DuckDB's appender. */
final class AppenderEncoder extends RowEncoder {
    private final DuckDBAppender appender;
    private final Function<SQLException, SluiceException> failure;

    /** The appender takes only whole arrays, and copies them, so one is kept for each usual length. */
    private final byte[][] arrays = new byte[512][];

    private final Append keptArray = (row, length) -> row.append(arrays[(int) length]);
    private boolean inRow;

    AppenderEncoder(Layout layout, DuckDBAppender appender, Function<SQLException, SluiceException> failure) {
        super(layout);
        this.appender = appender;
        this.failure = failure;
        Arrays.setAll(arrays, byte[]::new);
    }

    private interface Append {
        void to(DuckDBAppender appender, long value) throws SQLException;
    }

    /** The value is passed apart, so that the common appends capture nothing and so allocate nothing. */
    private void put(long value, Append append) {
        try {
            if (!inRow) {
                appender.beginRow();
                inRow = true;
            }
            append.to(appender, value);
        } catch (SQLException e) {
            throw failure.apply(e);
        }
    }

    @Override
    protected void putNull() {
        put(0, (row, unused) -> row.appendNull());
    }

    @Override
    protected void putBoolean(boolean value) {
        put(value ? 1 : 0, (row, bit) -> row.append(bit == 1));
    }

    @Override
    protected void putInteger(long value) {
        put(value, DuckDBAppender::append);
    }

    /** A decimal is stored in the narrowest integer that its precision allows. */
    @Override
    protected void putDecimal(long unscaled, int scale) {
        int precision = nativeType().type().precision();
        if (precision <= 4) {
            put(unscaled, (row, value) -> row.appendDecimal((short) value));
        } else if (precision <= 9) {
            put(unscaled, (row, value) -> row.appendDecimal((int) value));
        } else if (precision <= LONG_DIGITS) {
            put(unscaled, DuckDBAppender::appendDecimal);
        } else {
            put(unscaled, (row, value) -> row.appendDecimal(value, value >> 63));
        }
    }

    @Override
    protected void putDecimal(BigDecimal value) {
        BigInteger unscaled = value.unscaledValue();
        if (unscaled.bitLength() < Long.SIZE) {
            putDecimal(unscaled.longValue(), value.scale());
        } else {
            put(
                    unscaled.longValue(),
                    (row, low) -> row.appendDecimal(
                            low, unscaled.shiftRight(Long.SIZE).longValue()));
        }
    }

    @Override
    protected void putDouble(double value) {
        put(Double.doubleToRawLongBits(value), (row, bits) -> row.append(Double.longBitsToDouble(bits)));
    }

    @Override
    protected void putBytes(byte[] bytes, int offset, int length) {
        if (length < arrays.length) {
            System.arraycopy(bytes, offset, arrays[length], 0, length);
            put(length, keptArray);
        } else {
            put(0, (row, unused) -> row.append(Arrays.copyOfRange(bytes, offset, offset + length)));
        }
    }

    @Override
    protected void putUuid(UUID value) {
        put(0, (row, unused) -> row.append(value));
    }

    @Override
    protected void putDate(int epochDay) {
        put(epochDay, (row, day) -> row.appendEpochDays((int) day));
    }

    @Override
    protected void putTime(long microOfDay) {
        put(microOfDay, DuckDBAppender::appendDayMicros);
    }

    @Override
    protected void putTimestamp(long epochMicros) {
        put(epochMicros, DuckDBAppender::appendEpochMicros);
    }

    @Override
    protected void putEndOfRow() {
        put(0, (row, unused) -> row.endRow());
        inRow = false;
    }
}
