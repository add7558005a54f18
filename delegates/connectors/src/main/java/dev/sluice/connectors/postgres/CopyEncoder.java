package dev.sluice.connectors.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.connectors.database.Bytes;
import dev.sluice.connectors.database.Layout;
import dev.sluice.connectors.database.RowEncoder;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type.Kind;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.UUID;
import java.util.function.Function;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.ByteConverter;

/** Writes the binary format of COPY. */
final class CopyEncoder extends RowEncoder {
    static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', (byte) 0xFF, '\r', '\n', 0};
    static final short NEGATIVE = 0x4000;

    private static final int BYTES_PER_MESSAGE = 60_000;

    private final Bytes out = new Bytes(ByteOrder.BIG_ENDIAN);
    private final short[] groups = new short[6];
    private final short width;
    private final CopyIn copy;
    private final Function<SQLException, SluiceException> failure;

    CopyEncoder(Layout layout, CopyIn copy, Function<SQLException, SluiceException> failure) {
        super(layout);
        this.width = (short) layout.placements().size();
        this.copy = copy;
        this.failure = failure;
        out.room(SIGNATURE.length + 10).put(SIGNATURE).putLong(0).putShort(width);
    }

    /** Each row is begun at the end of the one before, so the last beginning becomes the trailer. */
    long finish() throws SQLException {
        out.room(0).putShort(out.size() - 2, (short) -1);
        copy.writeToCopy(out.array(), 0, out.size());
        return copy.endCopy();
    }

    @Override
    protected void putEndOfRow() {
        if (out.size() >= BYTES_PER_MESSAGE) {
            try {
                copy.writeToCopy(out.array(), 0, out.size());
            } catch (SQLException e) {
                throw failure.apply(e);
            }
            out.clear();
        }
        out.room(2).putShort(width);
    }

    private ByteBuffer field(int length) {
        return out.room(4 + length).putInt(length);
    }

    @Override
    protected void putNull() {
        out.room(4).putInt(-1);
    }

    @Override
    protected void putBoolean(boolean value) {
        field(1).put((byte) (value ? 1 : 0));
    }

    @Override
    protected void putInteger(long value) {
        long max = nativeType().max();
        if (max == Long.MAX_VALUE) {
            field(8).putLong(value);
        } else if (max == Integer.MAX_VALUE) {
            field(4).putInt((int) value);
        } else {
            field(2).putShort((short) value);
        }
    }

    /** A numeric is groups of four digits that meet at the point, so the last group may need padding. */
    @Override
    protected void putDecimal(long unscaled, int scale) {
        long rest = Math.abs(unscaled);
        int count = 0;
        int partial = scale % 4;
        if (partial > 0) {
            groups[count++] = (short) (rest % powerOfTen(partial) * powerOfTen(4 - partial));
            rest /= powerOfTen(partial);
        }
        for (; rest > 0; rest /= 10_000) {
            groups[count++] = (short) (rest % 10_000);
        }
        ByteBuffer field = field(8 + 2 * count)
                .putShort((short) count)
                .putShort((short) (count - 1 - (scale + 3) / 4))
                .putShort(unscaled < 0 ? NEGATIVE : 0)
                .putShort((short) scale);
        while (count > 0) {
            field.putShort(groups[--count]);
        }
    }

    @Override
    protected void putLongDecimal(BigDecimal value) {
        byte[] bytes = ByteConverter.numeric(value);
        field(bytes.length).put(bytes);
    }

    @Override
    protected void putDouble(double value) {
        field(8).putDouble(value);
    }

    @Override
    protected void putBytes(byte[] bytes, int offset, int length) {
        if (!nativeType().type().is(Kind.BINARY)) {
            for (int i = offset; i < offset + length; i++) {
                if (bytes[i] == 0) {
                    throw placement()
                            .refuse(
                                    new String(bytes, offset, length, UTF_8).replace("\0", "\\0"),
                                    ": PostgreSQL's text takes no NUL character. Remove it, or filter the value out.");
                }
            }
        }
        field(length).put(bytes, offset, length);
    }

    @Override
    protected void putUuid(UUID value) {
        field(16).putLong(value.getMostSignificantBits()).putLong(value.getLeastSignificantBits());
    }

    @Override
    protected void putDate(int epochDay) {
        field(4).putInt(epochDay - PostgresTypes.EPOCH_DAY);
    }

    @Override
    protected void putTime(long microOfDay) {
        field(8).putLong(microOfDay);
    }

    @Override
    protected void putTimestamp(long epochMicros) {
        field(8).putLong(epochMicros - PostgresTypes.EPOCH_MICROS);
    }
}
