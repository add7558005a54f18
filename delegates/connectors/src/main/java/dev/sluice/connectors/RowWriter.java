package dev.sluice.connectors;

import dev.sluice.sql.Type;
import java.math.BigDecimal;

/**
 * Takes rows value by value, in column order, so that one bulk format turns into another with no objects per row.
 * Each value comes through the method of its column's {@link Type.Kind}, or as NULL. A writer that cannot keep a
 * value unchanged throws a data error that names the column and the value.
 */
public interface RowWriter {
    void writeNull();

    void writeBoolean(boolean value);

    void writeInteger(long value);

    /** The decimal {@code unscaled / 10^scale}. The scale, from 0 to 38, need not be the column's. */
    void writeDecimal(long unscaled, int scale);

    void writeDecimal(BigDecimal value);

    void writeDouble(double value);

    /** For the kinds TEXT, UUID, JSON and OTHER. */
    void writeText(String value);

    /** Well-formed UTF-8 for the kinds of {@link #writeText}, or the bytes of BINARY. The array may be reused. */
    void writeBytes(byte[] bytes, int offset, int length);

    void writeDate(int epochDay);

    void writeTime(long microOfDay);

    /** Microseconds since 1970: on the wall clock for TIMESTAMP, in UTC for TIMESTAMPTZ. */
    void writeTimestamp(long epochMicros);

    void endRow();
}
