package dev.sluice.connectors.clickhouse;

import dev.sluice.connectors.database.Layout;
import dev.sluice.connectors.database.Relay;
import dev.sluice.connectors.database.RowEncoder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;

/** Writes RowBinary for Nullable columns of the types that Sluice creates. */
final class RowBinaryEncoder extends RowEncoder {
    private final Relay out;

    RowBinaryEncoder(Layout layout, Relay out) {
        super(layout);
        this.out = out;
    }

    @Override
    protected void putEndOfRow() {
        out.endRow();
    }

    private ByteBuffer value(int length) {
        return out.room(1 + length).put((byte) 0);
    }

    @Override
    protected void putNull() {
        out.room(1).put((byte) 1);
    }

    @Override
    protected void putBoolean(boolean value) {
        value(1).put((byte) (value ? 1 : 0));
    }

    @Override
    protected void putInteger(long value) {
        value(8).putLong(value);
    }

    @Override
    protected void putDecimal(long unscaled, int scale) {
        int precision = nativeType().type().precision();
        if (precision <= 9) {
            value(4).putInt((int) unscaled);
        } else if (precision <= LONG_DIGITS) {
            value(8).putLong(unscaled);
        } else {
            putWideDecimal(unscaled >> 63, unscaled);
        }
    }

    @Override
    protected void putLongDecimal(BigDecimal value) {
        BigInteger unscaled = value.unscaledValue();
        putWideDecimal(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
    }

    private void putWideDecimal(long high, long low) {
        value(16).putLong(low).putLong(high);
    }

    @Override
    protected void putDouble(double value) {
        value(8).putDouble(value);
    }

    @Override
    protected void putBytes(byte[] bytes, int offset, int length) {
        ByteBuffer buffer = value(5 + length);
        int rest = length;
        for (; rest > 0x7F; rest >>>= 7) {
            buffer.put((byte) (rest | 0x80));
        }
        buffer.put((byte) rest).put(bytes, offset, length);
    }

    @Override
    protected void putUuid(UUID value) {
        value(16).putLong(value.getMostSignificantBits()).putLong(value.getLeastSignificantBits());
    }

    @Override
    protected void putDate(int epochDay) {
        value(4).putInt(epochDay);
    }

    @Override
    protected void putTime(long microOfDay) {
        value(8).putLong(microOfDay);
    }

    @Override
    protected void putTimestamp(long epochMicros) {
        value(8).putLong(epochMicros);
    }
}
