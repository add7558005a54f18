package dev.sluice.connectors.clickhouse;

import dev.sluice.connectors.database.Bytes;
import dev.sluice.connectors.database.Layout;
import dev.sluice.connectors.database.RowEncoder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Writes RowBinary for Nullable columns of the types that Sluice creates. One batch is sent while the next fills. */
final class RowBinaryEncoder extends RowEncoder implements AutoCloseable {
    /** Each batch is a request of its own, since the server drops one that a slow source keeps waiting. */
    private static final int BYTES_PER_BATCH = 8 << 20;

    private final Consumer<Bytes> sender;
    private Bytes out = new Bytes(ByteOrder.LITTLE_ENDIAN);
    private CompletableFuture<Bytes> sending = CompletableFuture.completedFuture(new Bytes(ByteOrder.LITTLE_ENDIAN));

    RowBinaryEncoder(Layout layout, Consumer<Bytes> sender) {
        super(layout);
        this.sender = sender;
    }

    long finish() {
        Background.result(sending);
        if (out.size() > 0) {
            sender.accept(out);
        }
        return rows();
    }

    /** After a failure, no batch may still be on its way when the table is dropped. */
    @Override
    public void close() {
        sending.exceptionally(failure -> out).join();
    }

    @Override
    protected void putEndOfRow() {
        if (out.size() >= BYTES_PER_BATCH) {
            Bytes full = out;
            out = Background.result(sending);
            out.clear();
            sending = Background.start(() -> {
                sender.accept(full);
                return full;
            });
        }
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
    protected void putDecimal(BigDecimal value) {
        BigInteger unscaled = value.unscaledValue();
        if (unscaled.bitLength() < Long.SIZE) {
            putDecimal(unscaled.longValue(), value.scale());
        } else {
            putWideDecimal(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
        }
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
