package dev.sluice.connectors.clickhouse;

import static java.util.stream.Collectors.joining;

import dev.sluice.connectors.database.NativeType;
import dev.sluice.connectors.database.NativeTypes;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import dev.sluice.sql.dialect.ClickHouseDialect;
import dev.sluice.sql.dialect.Dialects;
import java.time.LocalDate;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ClickHouse's types as portable ones. It wraps or cuts whatever does not fit, so every narrow type has a guard. */
final class ClickHouseTypes extends NativeTypes {
    private static final Pattern CALL = Pattern.compile("(\\w+)(?:\\((.*)\\))?", Pattern.DOTALL);
    private static final Pattern QUOTED = Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'");

    private static final long FIRST_DAY = LocalDate.of(1900, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(2299, 12, 31).toEpochDay();

    ClickHouseTypes() {
        super(Dialects.CLICKHOUSE);
    }

    @Override
    public NativeType created(Type type) {
        NativeType plain = NativeType.plain(dialect().typeName(type), type.bounded());
        return switch (type.kind()) {
            case DATE ->
                plain.fitting("toInt64({0}) between " + FIRST_DAY + " and " + LAST_DAY)
                        .within(FIRST_DAY, LAST_DAY);
            case TIMESTAMP, TIMESTAMPTZ ->
                plain.fitting("toUnixTimestamp64Micro({0}) between " + TimeUnit.DAYS.toMicros(FIRST_DAY) + " and "
                                + (TimeUnit.DAYS.toMicros(LAST_DAY + 1) - 1))
                        .within(TimeUnit.DAYS.toMicros(FIRST_DAY), TimeUnit.DAYS.toMicros(LAST_DAY + 1) - 1);
            default -> plain;
        };
    }

    @Override
    public String declared(Type type) {
        return dialect().columnType(type);
    }

    @Override
    public String cast(String value, Type type) {
        return type.is(Kind.INTEGER) ? "accurateCast(" + value + ", 'Nullable(Int64)')" : super.cast(value, type);
    }

    @Override
    public String parse(String text, Type type) {
        return parse(text, dialect().typeName(type));
    }

    /** A cast to a Nullable type would turn bad text into NULL. */
    private static String parse(String text, String name) {
        String strict = "cast(assumeNotNull(" + text + ") as " + name + ")";
        return ClickHouseDialect.orNullable(name).equals(name)
                ? strict
                : "if(" + text + " is null, null, " + strict + ")";
    }

    @Override
    public String text(String value) {
        return "toString(" + value + ")";
    }

    @Override
    public String number(String digits) {
        return "toDecimal256('" + digits + "', 0)";
    }

    static boolean takesNull(String spelling) {
        return spelling.matches("(?s)(LowCardinality\\()?Nullable\\(.*|Variant.*|Dynamic.*");
    }

    NativeType of(String column, String spelling, String serverZone) {
        Matcher call = CALL.matcher(spelling);
        String family = call.matches() ? call.group(1) : "";
        String arguments = family.isEmpty() ? "" : Objects.requireNonNullElse(call.group(2), "");
        return switch (family) {
            case "Nullable" -> of(column, arguments, serverZone);
            case "LowCardinality" -> {
                NativeType inner = of(column, arguments, serverZone);
                yield inner.readAs(inner.reading().replace("{0}", "cast({0} as " + arguments + ")"));
            }
            case "Nothing" -> NativeType.plain(spelling, Type.NULL).readAs(cast("{0}", Type.TEXT));
            case "Bool" -> created(Type.BOOLEAN);
            case "Int64" -> created(Type.INTEGER);
            case "Int8", "Int16", "Int32", "UInt8", "UInt16", "UInt32" -> {
                long values = 1L << Integer.parseInt(family.replaceAll("\\D", ""));
                long min = family.startsWith("U") ? 0 : -values / 2;
                yield NativeType.plain(family, Type.INTEGER)
                        .fitting("{0} between " + min + " and " + (min + values - 1));
            }
            case "UInt64" ->
                wide(
                        family,
                        Type.decimal(20, 0),
                        "toDecimal128",
                        "{0} between 0 and " + number("18446744073709551615"));
            case "Int128" -> wide(family, Type.decimal(Type.MAX_PRECISION, 0), "toDecimal128", "");
            case "UInt128" -> wide(family, Type.decimal(Type.MAX_PRECISION, 0), "toDecimal128", "{0} >= 0");
            case "Int256" -> wide(family, Type.UNBOUNDED_DECIMAL, "toDecimal256", "{0} = trunc({0})");
            case "UInt256" -> wide(family, Type.UNBOUNDED_DECIMAL, "toDecimal256", "{0} = trunc({0}) and {0} >= 0");
            case "Decimal" -> decimal(spelling, arguments.split(", *"));
            case "Float64" -> created(Type.DOUBLE);
            case "Float32", "BFloat16" ->
                NativeType.plain(family, Type.DOUBLE)
                        .readAs("toFloat64(toString({0}))")
                        .fitting("isNaN({0}) or toFloat64(toString(to" + family + "({0}))) = {0}");
            case "String" -> created(Type.TEXT);
            case "FixedString" ->
                label(spelling).fitting("length({0}) <= " + arguments + " and not endsWith({0}, '\\0')");
            case "Enum8", "Enum16" ->
                label(spelling)
                        .fitting("{0} in ("
                                + QUOTED.matcher(arguments)
                                        .results()
                                        .map(MatchResult::group)
                                        .collect(joining(", ")) + ")");
            case "Date32" -> created(Type.DATE);
            case "Date" ->
                NativeType.plain(family, Type.DATE)
                        .readAs("toDate32({0})")
                        .fitting("{0} between toDate32('1970-01-01') and toDate32('2149-06-06')");
            case "Time", "Time64" -> time(column, spelling, digits(arguments));
            case "DateTime", "DateTime64" -> timestamp(column, spelling, arguments, serverZone);
            case "UUID" -> created(Type.UUID);
            case "JSON" ->
                NativeType.plain(spelling, Type.JSON).readAs(text("{0}")).writtenAs(parse("{0}", spelling));
            default -> NativeType.plain(spelling, Type.other(spelling)).writtenAs(parse("{0}", spelling));
        };
    }

    private NativeType label(String name) {
        return NativeType.plain(name, Type.TEXT).readAs(text("{0}"));
    }

    private static NativeType wide(String name, Type type, String toDecimal, String fits) {
        return NativeType.plain(name, type)
                .readAs(toDecimal + "({0}, 0)")
                .fitting(fits)
                .writtenAs(castTo(name));
    }

    private static String castTo(String name) {
        return "cast({0} as " + ClickHouseDialect.orNullable(name) + ")";
    }

    private NativeType decimal(String name, String[] arguments) {
        int precision = Integer.parseInt(arguments[0]);
        int scale = Integer.parseInt(arguments[1]);
        return precision <= Type.MAX_PRECISION
                ? created(Type.decimal(precision, scale))
                : NativeType.plain(name, Type.UNBOUNDED_DECIMAL)
                        .fitting(hasWholeDigits("{0}", precision - scale) + " and {0} = round({0}, " + scale + ")")
                        .writtenAs(castTo(name));
    }

    private static int digits(String arguments) {
        return !arguments.isEmpty() && Character.isDigit(arguments.charAt(0)) ? arguments.charAt(0) - '0' : 0;
    }

    private NativeType time(String column, String name, int digits) {
        if (digits == 6) {
            return created(Type.TIME);
        }
        String micros = cast("{0}", Type.TIME);
        String seconds = "toDecimal128({0}, 9)";
        // There is no cast from Time64 to Time.
        String written = name.equals("Time") ? "toInt64(" + seconds + ")" : "{0}";
        NativeType type =
                NativeType.plain(name, Type.TIME).writtenAs(castTo(name).replace("{0}", written));
        return digits > 6
                ? type.readAs(wholeMicroseconds(
                        column, micros, "materialize(" + seconds + ") = round(" + seconds + ", 6)", Type.TIME))
                : type.readAs(micros).fitting(seconds + " = round(" + seconds + ", " + digits + ")");
    }

    /** A column with no zone holds instants, which the server shows on its own wall clock. That is their value. */
    private NativeType timestamp(String column, String name, String arguments, String serverZone) {
        Matcher named = QUOTED.matcher(arguments);
        boolean zoned = named.find();
        Type type = zoned && !named.group().equals("'UTC'") ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
        if (name.equals(dialect().typeName(type))) {
            return created(type);
        }
        String inUtc = "toDateTime64({0}, 6, " + (type.is(Kind.TIMESTAMP) ? "'UTC')" : "'Etc/UTC')");
        String reading = inUtc;
        String instant = "{0}";
        String fits = "";
        if (!zoned && !serverZone.equals("UTC")) {
            String zone = dialect().string(serverZone);
            reading = "addSeconds(" + inUtc + ", timezoneOffset(toTimeZone({0}, " + zone + ")))";
            instant = "toDateTime64(toString(" + inUtc + "), 6, " + zone + ")";
            // An hour of each year is missing from that clock.
            fits = "toString(" + instant + ") = toString(" + inUtc + ") and ";
        }
        if (digits(arguments) > 6) {
            // Were the condition constant, the server would fold the refusal into a plain NULL.
            reading = wholeMicroseconds(column, reading, "materialize(toUnixTimestamp64Nano({0})) % 1000 = 0", type);
            fits += "toYear({0}) < 2262";
        } else {
            fits += "toDateTime64(" + castTo(name).replace("{0}", instant) + ", 6, 'UTC') = " + instant;
        }
        return NativeType.plain(name, type)
                .readAs(reading)
                .fitting(fits)
                .writtenAs(castTo(name).replace("{0}", instant));
    }
}
