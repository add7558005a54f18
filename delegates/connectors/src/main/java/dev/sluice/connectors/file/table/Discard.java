package dev.sluice.connectors.file.table;

import dev.sluice.connectors.RowWriter;
import java.math.BigDecimal;

/** Takes the values of columns that are checked but not wanted. */
final class Discard implements RowWriter {
    @Override
    public void writeNull() {}

    @Override
    public void writeBoolean(boolean value) {}

    @Override
    public void writeInteger(long value) {}

    @Override
    public void writeDecimal(long unscaled, int scale) {}

    @Override
    public void writeDecimal(BigDecimal value) {}

    @Override
    public void writeDouble(double value) {}

    @Override
    public void writeText(String value) {}

    @Override
    public void writeBytes(byte[] bytes, int offset, int length) {}

    @Override
    public void writeDate(int epochDay) {}

    @Override
    public void writeTime(long microOfDay) {}

    @Override
    public void writeTimestamp(long epochMicros) {}

    @Override
    public void endRow() {}
}
