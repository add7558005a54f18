package dev.sluice.sql;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;

/** The one text form of each value, for results, files and messages. {@link Type.Kind} lists the classes. */
public final class Values {
    private static final int LONGEST_SHOWN = 80;

    private Values() {}

    /** Every digit of a number, and ISO 8601 for dates and times; an instant is given in the zone, with its offset. */
    public static String text(Object value, ZoneId zone) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof Double number) {
            return text(number);
        } else if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        } else if (value instanceof LocalDateTime timestamp) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp);
        } else if (value instanceof Instant instant) {
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant.atZone(zone));
        } else if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        }
        return value.toString();
    }

    /** A double in digits that read back as the same double, with an exponent only when it is very large or small. */
    public static String text(double number) {
        double size = Math.abs(number);
        if (size >= 1e-7 && size < 1e21) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        return size == 0 ? Double.toString(number).replace(".0", "") : Double.toString(number);
    }

    /** A value as an error message names it: in quotes, and cut when long. */
    public static String shown(Object value) {
        String text = text(value, ZoneOffset.UTC);
        if (text.codePointCount(0, text.length()) > LONGEST_SHOWN) {
            text = text.substring(0, text.offsetByCodePoints(0, LONGEST_SHOWN)) + "…";
        }
        return "'" + text + "'";
    }
}
