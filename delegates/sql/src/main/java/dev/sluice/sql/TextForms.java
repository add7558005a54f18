package dev.sluice.sql;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The spellings that a cast from text accepts. The same patterns guard the cast in every database and read constants
 * in Java, so they use only what all four regular expression engines share.
 */
public final class TextForms {
    public static final String INTEGER = whole("[+-]?[0-9]{1,38}");
    public static final String NUMBER = whole("[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9][0-9]?)?");
    public static final String UUID = whole("[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}");
    public static final List<String> TRUE = List.of("true", "t", "yes", "1");
    public static final List<String> FALSE = List.of("false", "f", "no", "0");

    private static final String YEAR = "([1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9])";
    private static final String FOURTH = "(0[48]|[2468][048]|[13579][26])";

    /** Only days that exist, since PostgreSQL before version 16 cannot try a cast. */
    private static final String DAY = "(" + YEAR
            + "-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|([0-9]{2}"
            + FOURTH + "|" + FOURTH + "00)-02-29)";

    private static final String CLOCK = "([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,6})?)?";

    public static final String TIME = whole(CLOCK);
    public static final String TIMESTAMP = whole(DAY + "([T ]" + CLOCK + ")?");
    public static final String OFFSET = "(Z|[+-](0[0-9]|1[0-4])(:[0-5][0-9])?)";
    public static final String TIMESTAMPTZ = whole(DAY + "([T ]" + CLOCK + OFFSET + "?)?");

    private static final int DATE_LENGTH = 10;

    private TextForms() {}

    private static String whole(String pattern) {
        return "^ *" + pattern + " *$";
    }

    /** The value that the text spells, or null. A decimal keeps the digits as written. */
    public static @Nullable Object read(String text, Type.Kind kind, ZoneId zone) {
        String bare = text.strip();
        return switch (kind) {
            case TEXT -> text;
            case INTEGER ->
                text.matches(INTEGER) && new BigInteger(bare).bitLength() < Long.SIZE ? Long.valueOf(bare) : null;
            case DECIMAL -> text.matches(NUMBER) ? new BigDecimal(bare) : null;
            case DOUBLE -> text.matches(NUMBER) ? Double.valueOf(bare) : null;
            case BOOLEAN -> truth(Names.fold(bare));
            case DATE -> text.matches(TIMESTAMP) ? timestamp(bare).toLocalDate() : null;
            case TIME -> text.matches(TIME) ? LocalTime.parse(bare) : null;
            case TIMESTAMP -> text.matches(TIMESTAMP) ? timestamp(bare) : null;
            case TIMESTAMPTZ -> text.matches(TIMESTAMPTZ) ? instant(bare, zone) : null;
            case UUID -> text.matches(UUID) ? Names.fold(bare) : null;
            default -> null;
        };
    }

    /** How a value of the kind is written, as the end of an error message. */
    public static String hint(Type type) {
        return switch (type.kind()) {
            case INTEGER -> "a whole number within 64 bits";
            case DECIMAL ->
                "a number like 1234.5 with at most "
                        + (type.bounded().precision() - type.bounded().scale()) + " digits before the point";
            case DOUBLE -> "a number like 1234.5";
            case BOOLEAN -> "true or false";
            case DATE -> "a date like 2024-12-31";
            case TIME -> "a time like 23:59:00";
            case TIMESTAMP -> "a timestamp like 2024-12-31 23:59:00";
            case TIMESTAMPTZ -> "a timestamp like 2024-12-31 23:59:00+03:00";
            default -> "a value of type " + type;
        };
    }

    private static @Nullable Boolean truth(String word) {
        return (TRUE.contains(word) || FALSE.contains(word)) ? TRUE.contains(word) : null;
    }

    private static LocalDateTime timestamp(String text) {
        return LocalDateTime.parse(text.length() == DATE_LENGTH ? text + "T00:00" : text.replace(' ', 'T'));
    }

    private static Instant instant(String text, ZoneId zone) {
        Matcher offset = Pattern.compile(OFFSET + "$").matcher(text);
        return offset.find(DATE_LENGTH)
                ? timestamp(text.substring(0, offset.start())).toInstant(ZoneOffset.of(offset.group()))
                : timestamp(text).atZone(zone).withLaterOffsetAtOverlap().toInstant();
    }
}
