package dev.sluice.connectors.postgres;

import dev.sluice.connectors.RowValues;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.database.RowEncoder;
import dev.sluice.connectors.database.RowFeed;
import dev.sluice.sql.Type;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import org.postgresql.copy.CopyOut;
import org.postgresql.util.ByteConverter;

/** Reads the binary format of COPY. The server sends each row as one message. */
final class CopyDecoder {
    private static final int HEADER_BYTES = CopyEncoder.SIGNATURE.length + 8;

    private final RowFeed feed;
    private final RowWriter out;
    private final Type[] types;

    CopyDecoder(RowFeed feed) {
        this.feed = feed;
        this.out = feed.out();
        this.types = feed.types();
    }

    void read(CopyOut copy) throws SQLException {
        int start = HEADER_BYTES;
        for (byte[] row = copy.readFromCopy(); row != null; row = copy.readFromCopy()) {
            if (ByteConverter.int2(row, start) >= 0) {
                row(row, start + 2);
            }
            start = 0;
        }
    }

    private void row(byte[] row, int start) {
        int at = start;
        for (int column = 0; column < types.length; column++) {
            int length = ByteConverter.int4(row, at);
            at += 4;
            if (length < 0) {
                out.writeNull();
                continue;
            }
            switch (types[column].kind()) {
                case BOOLEAN -> out.writeBoolean(row[at] != 0);
                case INTEGER -> out.writeInteger(ByteConverter.int8(row, at));
                case DOUBLE -> out.writeDouble(ByteConverter.float8(row, at));
                case DECIMAL -> decimal(column, row, at, length);
                case DATE -> date(column, ByteConverter.int4(row, at));
                case TIME -> feed.time(column, ByteConverter.int8(row, at));
                case TIMESTAMP, TIMESTAMPTZ -> timestamp(column, ByteConverter.int8(row, at));
                default -> out.writeBytes(row, at, length);
            }
            at += length;
        }
        feed.endRow();
    }

    private void decimal(int column, byte[] row, int at, int length) {
        int count = ByteConverter.int2(row, at);
        int weight = ByteConverter.int2(row, at + 2);
        int sign = ByteConverter.int2(row, at + 4) & 0xFFFF;
        int scale = ByteConverter.int2(row, at + 6);
        if (sign > CopyEncoder.NEGATIVE) {
            throw feed.unreadable(column, sign == 0xC000 ? "NaN" : sign == 0xD000 ? "Infinity" : "-Infinity");
        }
        if (Math.max(weight + 1, 0) * 4 + scale > RowEncoder.LONG_DIGITS) {
            out.writeDecimal((BigDecimal) ByteConverter.numeric(row, at, length));
            return;
        }
        long unscaled = 0;
        for (int i = 0; i < count; i++) {
            long group = ByteConverter.int2(row, at + 8 + 2 * i);
            int exponent = (weight - i) * 4 + scale;
            unscaled +=
                    exponent >= 0 ? group * RowEncoder.powerOfTen(exponent) : group / RowEncoder.powerOfTen(-exponent);
        }
        out.writeDecimal(sign == 0 ? unscaled : -unscaled, scale);
    }

    private void date(int column, int day) {
        if (day == Integer.MAX_VALUE || day == Integer.MIN_VALUE) {
            throw feed.unreadable(column, day > 0 ? "infinity" : "-infinity");
        }
        out.writeDate(day + PostgresTypes.EPOCH_DAY);
    }

    private void timestamp(int column, long micros) {
        if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
            throw feed.unreadable(column, micros > 0 ? "infinity" : "-infinity");
        } else if (micros > Long.MAX_VALUE - PostgresTypes.EPOCH_MICROS) {
            throw feed.unreadable(column, RowValues.instant(micros).plus(Duration.ofDays(PostgresTypes.EPOCH_DAY)));
        }
        out.writeTimestamp(micros + PostgresTypes.EPOCH_MICROS);
    }
}
