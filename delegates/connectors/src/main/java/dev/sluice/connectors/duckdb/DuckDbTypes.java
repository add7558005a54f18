package dev.sluice.connectors.duckdb;

import dev.sluice.connectors.database.NativeType;
import dev.sluice.connectors.database.NativeTypes;
import dev.sluice.sql.Names;
import dev.sluice.sql.Type;
import dev.sluice.sql.dialect.Dialects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB's types as portable ones. */
final class DuckDbTypes extends NativeTypes {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
    private static final long FIRST_MICROS = -9_223_372_022_400_000_000L;

    DuckDbTypes() {
        super(Dialects.DUCKDB);
    }

    /** The outermost days and microseconds stand for infinity. */
    @Override
    public NativeType created(Type type) {
        NativeType plain = NativeType.plain(dialect().typeName(type), type.bounded());
        return switch (type.kind()) {
            case DATE -> plain.within(-Integer.MAX_VALUE + 1, Integer.MAX_VALUE - 1);
            case TIMESTAMP, TIMESTAMPTZ -> plain.within(FIRST_MICROS, Long.MAX_VALUE - 1);
            default -> plain;
        };
    }

    NativeType of(String column, String spelling) {
        Matcher decimal = DECIMAL.matcher(spelling);
        if (decimal.matches()) {
            return created(Type.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2))));
        } else if (spelling.equals("ENUM") || (spelling.startsWith("ENUM(") && spelling.endsWith(")"))) {
            return narrow(spelling, spelling, Type.TEXT).readAs("cast({0} as varchar)");
        }
        String name = Names.fold(spelling);
        return switch (name) {
            case "\"null\"", "null" -> NativeType.plain("null", Type.NULL).readAs("cast({0} as varchar)");
            case "boolean" -> created(Type.BOOLEAN);
            case "bigint" -> created(Type.INTEGER);
            case "tinyint", "smallint", "integer" -> narrow(name, spelling, Type.INTEGER);
            case "utinyint", "usmallint", "uinteger" -> widened(name, Type.INTEGER);
            case "ubigint" -> widened(name, Type.decimal(20, 0));
            case "hugeint", "uhugeint" -> widened(name, Type.decimal(Type.MAX_PRECISION, 0));
            case "float" ->
                NativeType.plain(name, Type.DOUBLE)
                        .readAs("cast(cast({0} as varchar) as double)")
                        .fitting("cast(cast(try_cast({0} as float) as varchar) as double) is not distinct from {0}");
            case "double" -> created(Type.DOUBLE);
            case "varchar" -> created(Type.TEXT);
            case "date" -> created(Type.DATE);
            case "time" -> created(Type.TIME);
            case "time_ns" -> finer(column, name, Type.TIME);
            case "timestamp" -> created(Type.TIMESTAMP);
            case "timestamp_s", "timestamp_ms" -> widened(name, Type.TIMESTAMP);
            case "timestamp_ns" -> finer(column, name, Type.TIMESTAMP);
            case "timestamp with time zone" -> created(Type.TIMESTAMPTZ);
            case "uuid" -> created(Type.UUID);
            case "json" -> created(Type.JSON);
            case "blob" -> created(Type.BINARY);
            default -> NativeType.plain(spelling, Type.other(spelling)).writtenAs("cast({0} as " + spelling + ")");
        };
    }

    /** A value fits where it comes back the same. */
    private NativeType narrow(String name, String spelling, Type type) {
        return NativeType.plain(name, type)
                .fitting("try_cast(try_cast({0} as " + spelling + ") as " + declared(type)
                        + ") is not distinct from {0}");
    }

    private NativeType widened(String name, Type type) {
        return narrow(name, name, type).readAs(cast(NativeType.VALUE, type));
    }

    private NativeType finer(String column, String name, Type type) {
        String coarse = cast(NativeType.VALUE, type);
        return narrow(name, name, type)
                .readAs(wholeMicroseconds(column, coarse, "cast(" + coarse + " as " + name + ") = {0}", type));
    }
}
