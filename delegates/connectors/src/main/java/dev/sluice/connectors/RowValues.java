package dev.sluice.connectors;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Turns the Java values of {@link Type.Kind} into calls on a {@link RowWriter}. */
public final class RowValues {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private RowValues() {}

    public static void write(RowWriter out, @Nullable Object value) {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof String text) {
            out.writeText(text);
        } else if (value instanceof Long number) {
            out.writeInteger(number);
        } else if (value instanceof BigDecimal number) {
            out.writeDecimal(number);
        } else if (value instanceof Double number) {
            out.writeDouble(number);
        } else if (value instanceof Boolean truth) {
            out.writeBoolean(truth);
        } else if (value instanceof LocalDate date) {
            out.writeDate(Math.toIntExact(date.toEpochDay()));
        } else if (value instanceof LocalTime time) {
            out.writeTime(time.toNanoOfDay() / 1000);
        } else if (value instanceof LocalDateTime timestamp) {
            out.writeTimestamp(micros(timestamp.toInstant(ZoneOffset.UTC)));
        } else if (value instanceof Instant instant) {
            out.writeTimestamp(micros(instant));
        } else {
            byte[] bytes = (byte[]) value;
            out.writeBytes(bytes, 0, bytes.length);
        }
    }

    public static long micros(Instant instant) {
        return Math.addExact(
                Math.multiplyExact(instant.getEpochSecond(), MICROS_PER_SECOND),
                instant.get(ChronoField.MICRO_OF_SECOND));
    }

    public static Instant instant(long epochMicros) {
        return Instant.EPOCH.plus(epochMicros, ChronoUnit.MICROS);
    }
}
