package dev.sluice.sql.dialect;

import dev.sluice.sql.TextForms;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import java.time.ZoneId;
import java.util.UUID;

final class ClickHouseCasts extends Casts {
    ClickHouseCasts(Dialect dialect) {
        super(dialect);
    }

    static String dayNumbered(String epochDay) {
        return "addDays(toDate32('1970-01-01'), " + epochDay + ")";
    }

    /** The date of a date or timestamp. Unlike a cast, counting days keeps the years before 1900 and after 2299. */
    static String dayOf(String moment) {
        return dayNumbered("dateDiff('day', toDate32('1970-01-01'), " + moment + ", 'UTC')");
    }

    @Override
    protected String matches(String text, String pattern) {
        return "match(" + text + ", " + dialect.string(pattern) + ")";
    }

    /** Reading text cuts the digits past the scale, so it keeps the one digit more that rounding needs. */
    @Override
    protected String narrow(String value, Type from, Type to) {
        int scale = to.bounded().scale();
        String wide = from.is(Kind.TEXT)
                ? "toDecimal256OrNull(" + value + ", " + (scale + 1) + ")"
                : "toDecimal256(" + value + ", " + from.bounded().scale() + ")";
        String rounded = "round(" + wide + ", " + scale + ")";
        String fits = fits(rounded, to, bound -> "toDecimal256('" + bound + "', 0)");
        // A cast converts even the value that lies under a NULL, so that value has to be harmless.
        return "if(" + fits + ", " + dialect.cast("if(" + fits + ", " + rounded + ", 0)", to) + ", null)";
    }

    @Override
    protected String decimalText(String decimal, Type type) {
        return type.isUnbounded()
                ? "toString(" + decimal + ")"
                : "toDecimalString(" + decimal + ", " + type.scale() + ")";
    }

    /** Its coalesce evaluates every argument. */
    @Override
    public String orElse(String attempt, Type type, String input, Dialect.Refusal refusal) {
        return dialect.guarded(
                attempt, dialect.typeName(type), attempt + " is null and " + input + " is not null", refusal);
    }

    @Override
    protected String parse(String text, Type to, ZoneId zone) {
        String bare = "trim(" + text + ")";
        String withSeconds = "replaceRegexpOne(" + bare + ", '^([^:]*:[0-9]*)$', '\\\\1:00')";
        String timestamp = "toDateTime64OrNull(" + withSeconds + ", 6, 'UTC')";
        return switch (to.kind()) {
            case DOUBLE -> "toFloat64OrNull(" + bare + ")";
            case UUID -> "toUUIDOrNull(" + bare + ")";
            case DATE -> dayOf(timestamp);
            case TIME -> dialect.cast("toDateTime64OrNull('1970-01-01 ' || " + withSeconds + ", 6, 'UTC')", to);
            case TIMESTAMPTZ ->
                "if(" + matches(bare, ":.*" + TextForms.OFFSET + "$") + ", parseDateTime64BestEffortOrNull(" + bare
                        + ", 6, 'Etc/UTC'), " + moment(timestamp, Type.TIMESTAMP, to, zone) + ")";
            default -> timestamp;
        };
    }

    @Override
    protected String moment(String value, Type from, Type to, ZoneId zone) {
        if (from.is(Kind.DATE)) {
            return "addDays(toDateTime64(0, 6, 'UTC'), toInt32(" + value + "))";
        } else if (from.is(Kind.TIMESTAMPTZ)) {
            return "toTimeZone(addSeconds(" + value + ", " + offsetAt(value, zone) + "), 'UTC')";
        } else if (to.is(Kind.TIME)) {
            return dialect.cast(
                    ofMicros("positiveModulo(toUnixTimestamp64Micro(" + value + "), toInt64(86400000000))"), to);
        } else if (!to.is(Kind.TIMESTAMPTZ)) {
            return dialect.cast(value, to);
        }
        // Where a clock change repeats an hour, the later instant is meant, and in a skipped hour the old offset.
        String after = offsetAt("addDays(" + value + ", 1)", zone);
        String before = offsetAt("addDays(" + value + ", -1)", zone);
        String holds = offsetAt("subtractSeconds(" + value + ", " + after + ")", zone) + " = " + after;
        return "toTimeZone(subtractSeconds(" + value + ", if(" + holds + ", " + after + ", " + before
                + ")), 'Etc/UTC')";
    }

    /** Before 1970 it cuts a fraction of a second toward 1970, which is upward. */
    @Override
    public String timestamp(String value, Type from) {
        String micros = "toUnixTimestamp64Micro(" + value + ")";
        return from.is(Kind.DATE)
                ? super.timestamp(value, from)
                : ofMicros(micros + " - positiveModulo(" + micros + ", 1000000)");
    }

    private static String ofMicros(String micros) {
        return "fromUnixTimestamp64Micro(toInt64(" + micros + "), 'UTC')";
    }

    private String offsetAt(String instant, ZoneId zone) {
        String name = zoneName(zone);
        return name.equals("UTC") ? "0" : "timeZoneOffset(toTimeZone(" + instant + ", " + dialect.string(name) + "))";
    }

    @Override
    protected String text(String value, Type from) {
        return from.is(Kind.TIMESTAMP) || from.is(Kind.TIME)
                ? "replaceRegexpOne(toString(" + value + "), '[.]0*$|([.][0-9]*[1-9])0*$', '\\\\1')"
                : super.text(value, from);
    }
}
