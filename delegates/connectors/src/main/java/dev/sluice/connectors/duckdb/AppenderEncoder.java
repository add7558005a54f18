package dev.sluice.connectors.duckdb;

import dev.sluice.connectors.database.Layout;
import dev.sluice.connectors.database.Relay;
import dev.sluice.connectors.database.RowEncoder;
import dev.sluice.connectors.duckdb.AppenderPlayer.Call;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * Notes down calls on DuckDB's appender, for {@link AppenderPlayer} to make. The appender stores and compresses rows on
 * the thread that calls it, which would otherwise hold up the source.
 */
final class AppenderEncoder extends RowEncoder {
    private final Relay out;

    AppenderEncoder(Layout layout, Relay out) {
        super(layout);
        this.out = out;
    }

    private ByteBuffer put(Call call, long value) {
        return out.room(AppenderPlayer.LONGEST_CALL).put(call.code).putLong(value);
    }

    @Override
    protected void putNull() {
        put(Call.NULL, 0);
    }

    @Override
    protected void putBoolean(boolean value) {
        put(Call.BOOLEAN, value ? 1 : 0);
    }

    @Override
    protected void putInteger(long value) {
        put(Call.INTEGER, value);
    }

    /** A decimal is stored in the narrowest integer that its precision allows. */
    @Override
    protected void putDecimal(long unscaled, int scale) {
        int precision = nativeType().type().precision();
        if (precision > LONG_DIGITS) {
            putWideDecimal(unscaled >> 63, unscaled);
        } else {
            put(precision <= 4 ? Call.DECIMAL_16 : precision <= 9 ? Call.DECIMAL_32 : Call.DECIMAL_64, unscaled);
        }
    }

    @Override
    protected void putLongDecimal(BigDecimal value) {
        BigInteger unscaled = value.unscaledValue();
        putWideDecimal(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
    }

    private void putWideDecimal(long high, long low) {
        put(Call.DECIMAL_128, low).putLong(high);
    }

    @Override
    protected void putDouble(double value) {
        put(Call.DOUBLE, Double.doubleToRawLongBits(value));
    }

    @Override
    protected void putBytes(byte[] bytes, int offset, int length) {
        put(Call.BYTES, length);
        out.room(length).put(bytes, offset, length);
    }

    @Override
    protected void putUuid(UUID value) {
        put(Call.UUID, value.getMostSignificantBits()).putLong(value.getLeastSignificantBits());
    }

    @Override
    protected void putDate(int epochDay) {
        put(Call.DATE, epochDay);
    }

    @Override
    protected void putTime(long microOfDay) {
        put(Call.TIME, microOfDay);
    }

    @Override
    protected void putTimestamp(long epochMicros) {
        put(Call.TIMESTAMP, epochMicros);
    }

    @Override
    protected void putEndOfRow() {
        put(Call.END_OF_ROW, 0);
        out.endRow();
    }
}
