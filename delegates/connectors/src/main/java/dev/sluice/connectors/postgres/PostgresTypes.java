package dev.sluice.connectors.postgres;

import dev.sluice.connectors.database.NativeType;
import dev.sluice.connectors.database.NativeTypes;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import dev.sluice.sql.dialect.Dialects;
import java.time.LocalDate;
import java.util.concurrent.TimeUnit;

/** PostgreSQL's types as portable ones. */
final class PostgresTypes extends NativeTypes {
    /** PostgreSQL counts from 2000. */
    static final int EPOCH_DAY = 10_957;

    static final long EPOCH_MICROS = TimeUnit.DAYS.toMicros(EPOCH_DAY);

    private static final long FIRST_DAY = LocalDate.of(-4713, 11, 24).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(5_874_897, 12, 31).toEpochDay();
    private static final String AS_TEXT = "cast({0} as text)";

    /** A modifier counts the four bytes of a value's header. */
    private static final int HEADER = 4;

    PostgresTypes() {
        super(Dialects.POSTGRESQL);
    }

    /**
     * A type that is not a domain, as the catalogue has it.
     *
     * @param spelling with no modifier, since a cast to one would cut a value that an insert refuses
     * @param declared with its modifier
     */
    record Stored(String name, int modifier, boolean isEnum, String spelling, String declared) {}

    @Override
    public NativeType created(Type type) {
        return switch (type.kind()) {
            case INTEGER -> NativeType.plain("int8", type);
            case DOUBLE -> NativeType.plain("float8", type);
            case DECIMAL ->
                NativeType.plain(
                        type.isUnbounded() ? "numeric" : "numeric(" + type.precision() + "," + type.scale() + ")",
                        type);
            case DATE -> NativeType.plain("date", type).within(FIRST_DAY, LAST_DAY);
            case TIMESTAMP, TIMESTAMPTZ ->
                NativeType.plain(type.toString(), type).within(TimeUnit.DAYS.toMicros(FIRST_DAY), Long.MAX_VALUE);
            default -> NativeType.plain(dialect().typeName(type), type);
        };
    }

    /** A created column would otherwise keep the collation of the expression that filled it. */
    @Override
    public String cast(String value, Type type) {
        return super.cast(value, type) + (type.is(Kind.TEXT) ? " collate \"default\"" : "");
    }

    @Override
    public String text(String value) {
        return AS_TEXT.replace(NativeType.VALUE, value);
    }

    NativeType of(Stored stored) {
        String name = stored.name();
        int length = stored.modifier() - HEADER;
        if (stored.isEnum()) {
            return label(name)
                    .fitting("{0} = any(cast(enum_range(cast(null as " + stored.spelling() + ")) as text[]))")
                    .writtenAs(castTo(stored));
        }
        return switch (name) {
            case "bool" -> created(Type.BOOLEAN);
            case "int2" -> NativeType.integer(name, Short.MIN_VALUE, Short.MAX_VALUE);
            case "int4" -> NativeType.integer(name, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "int8" -> created(Type.INTEGER);
            case "oid" ->
                NativeType.integer(name, 0, 0xFFFF_FFFFL)
                        .readAs("cast({0} as bigint)")
                        .writtenAs(castTo(stored));
            case "numeric" -> numeric(length);
            case "float4" -> float4();
            case "float8" -> created(Type.DOUBLE);
            case "text" -> created(Type.TEXT);
            case "varchar" ->
                length < 0
                        ? NativeType.plain(name, Type.TEXT)
                        : NativeType.plain("varchar(" + length + ")", Type.TEXT)
                                .fitting("char_length({0}) <= " + length)
                                .within(0, length);
            case "bpchar", "name", "char", "citext" ->
                label(stored.declared())
                        .fitting("cast(cast({0} as " + stored.declared() + ") as text) = ({0}) collate \"C\"");
            case "date" -> created(Type.DATE);
            case "time" -> rounding(Type.TIME, stored.modifier());
            case "timestamp" -> rounding(Type.TIMESTAMP, stored.modifier());
            case "timestamptz" -> rounding(Type.TIMESTAMPTZ, stored.modifier());
            case "uuid" -> created(Type.UUID);
            case "json" -> created(Type.JSON);
            case "jsonb" ->
                NativeType.plain(name, Type.JSON).readAs("cast({0} as json)").writtenAs(castTo(stored));
            case "bytea" -> created(Type.BINARY);
            default ->
                NativeType.plain(stored.declared(), Type.other(stored.spelling()))
                        .writtenAs(castTo(stored));
        };
    }

    private static NativeType label(String name) {
        return NativeType.plain(name, Type.TEXT).readAs(AS_TEXT);
    }

    private static String castTo(Stored stored) {
        return "cast({0} as " + stored.spelling() + ")";
    }

    private NativeType numeric(int modifier) {
        if (modifier < 0) {
            return created(Type.UNBOUNDED_DECIMAL);
        }
        int precision = modifier >> 16;
        // Eleven bits with a sign.
        int scale = modifier << 21 >> 21;
        if (precision <= Type.MAX_PRECISION && scale >= 0 && scale <= precision) {
            return created(Type.decimal(precision, scale));
        }
        return NativeType.plain("numeric(" + precision + "," + scale + ")", Type.UNBOUNDED_DECIMAL)
                .fitting("abs({0}) < 1e" + (precision - scale) + " and {0} = round({0}, " + scale + ")");
    }

    /** Through text, 0.1 stays 0.1. The cast fails outside float4's range, so the range is asked first. */
    private static NativeType float4() {
        return NativeType.plain("float4", Type.DOUBLE)
                .readAs("cast(cast({0} as text) as float8)")
                .fitting("case when abs({0}) between 1e-45 and 3.4028235e38"
                        + " then cast(cast(cast({0} as float4) as text) as float8) = {0}"
                        + " else cast(abs({0}) as float8) in (0, 'Infinity', 'NaN') end");
    }

    private NativeType rounding(Type type, int digits) {
        if (digits < 0 || digits >= 6) {
            return created(type);
        }
        String name = type + "(" + digits + ")";
        return NativeType.plain(name, type).fitting("cast({0} as " + name + ") = {0}");
    }
}
