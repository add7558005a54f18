package dev.sluice.connectors.duckdb;

import dev.sluice.connectors.database.Bytes;
import dev.sluice.sql.SluiceException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.duckdb.DuckDBAppender;

/** Makes the calls that {@link AppenderEncoder} noted down. */
final class AppenderPlayer implements Consumer<Bytes> {
    /** A call is its code and one or two longs. The bytes of a text follow it. */
    static final int LONGEST_CALL = 17;

    enum Call {
        NULL,
        BOOLEAN,
        INTEGER,
        DECIMAL_16,
        DECIMAL_32,
        DECIMAL_64,
        DECIMAL_128,
        DOUBLE,
        BYTES,
        UUID,
        DATE,
        TIME,
        TIMESTAMP,
        END_OF_ROW;

        @SuppressWarnings("EnumOrdinal") // The code never leaves this process.
        final byte code = (byte) ordinal();
    }

    private static final Call[] CALLS = Call.values();

    private final DuckDBAppender appender;
    private final Lock turn;
    private final Function<SQLException, SluiceException> failure;

    /** The appender takes only whole arrays, and copies them, so one is kept for each usual length. */
    private final byte[][] arrays = new byte[512][];

    AppenderPlayer(DuckDBAppender appender, Function<SQLException, SluiceException> failure) throws SQLException {
        this.appender = appender;
        this.turn = appender.unsafeBreakThreadConfinement();
        this.failure = failure;
        Arrays.setAll(arrays, byte[]::new);
    }

    @Override
    public void accept(Bytes batch) {
        ByteBuffer in = ByteBuffer.wrap(batch.array(), 0, batch.size()).order(ByteOrder.LITTLE_ENDIAN);
        turn.lock();
        try {
            while (in.hasRemaining()) {
                appender.beginRow();
                Call call;
                do {
                    call = CALLS[in.get()];
                    play(call, in.getLong(), in);
                } while (call != Call.END_OF_ROW);
            }
        } catch (SQLException e) {
            throw failure.apply(e);
        } finally {
            turn.unlock();
        }
    }

    private void play(Call call, long value, ByteBuffer in) throws SQLException {
        switch (call) {
            case NULL -> appender.appendNull();
            case BOOLEAN -> appender.append(value != 0);
            case INTEGER -> appender.append(value);
            case DECIMAL_16 -> appender.appendDecimal((short) value);
            case DECIMAL_32 -> appender.appendDecimal((int) value);
            case DECIMAL_64 -> appender.appendDecimal(value);
            case DECIMAL_128 -> appender.appendDecimal(value, in.getLong());
            case DOUBLE -> appender.append(Double.longBitsToDouble(value));
            case BYTES -> {
                byte[] bytes = value < arrays.length ? arrays[(int) value] : new byte[(int) value];
                in.get(bytes);
                appender.append(bytes);
            }
            case UUID -> appender.appendUUID(value, in.getLong());
            case DATE -> appender.appendEpochDays((int) value);
            case TIME -> appender.appendDayMicros(value);
            case TIMESTAMP -> appender.appendEpochMicros(value);
            case END_OF_ROW -> appender.endRow();
        }
    }
}
