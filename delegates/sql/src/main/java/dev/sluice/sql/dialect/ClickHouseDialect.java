package dev.sluice.sql.dialect;

import static java.util.stream.Collectors.joining;

import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import dev.sluice.sql.function.Coercions;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

public final class ClickHouseDialect extends Dialect {
    @Override
    public String name() {
        return "clickhouse";
    }

    /** Both kinds of timestamp are kept in UTC. The spelling of the zone tells them apart when they are read. */
    @Override
    public String typeName(Type type) {
        return switch (type.kind()) {
            case NULL, TEXT, JSON, BINARY -> "String";
            case INTEGER -> "Int64";
            case DECIMAL ->
                "Decimal(" + type.bounded().precision() + ", " + type.bounded().scale() + ")";
            case DOUBLE -> "Float64";
            case BOOLEAN -> "Bool";
            case DATE -> "Date32";
            case TIME -> "Time64(6)";
            case TIMESTAMP -> "DateTime64(6, 'UTC')";
            case TIMESTAMPTZ -> "DateTime64(6, 'Etc/UTC')";
            case UUID -> "UUID";
            case OTHER -> type.nativeName();
        };
    }

    @Override
    public String quote(String name) {
        return super.quote(name.replace("\\", "\\\\"));
    }

    @Override
    public String string(String text) {
        return super.string(text.replace("\\", "\\\\"));
    }

    /** A constant would be folded, and so raised, whichever arm is taken; a Nullable text would give NULL. */
    @Override
    protected String raise(String text, String typeName) {
        return "if(toInt8(assumeNotNull(materialize(" + text + "))) = 0, defaultValueOfTypeName(" + string(typeName)
                + "), null)";
    }

    @Override
    public Optional<String> refusal(String error) {
        return super.refusal(error).map(message -> message.replaceAll("\\\\(['\\\\])", "$1"));
    }

    @Override
    public String literal(@Nullable Object value, Type type) {
        if (value == null) {
            return super.literal(null, type);
        }
        return switch (type.kind()) {
            // A bare literal past 32 bits is unsigned, and has no common type with Int64.
            case INTEGER -> (Long) value > Integer.MAX_VALUE ? "toInt64(" + value + ")" : value.toString();
            case DECIMAL -> "cast(" + string(plainText(value)) + " as " + typeName(type) + ")";
            case DOUBLE -> Double.toString((Double) value);
            case DATE -> date((LocalDate) value);
            case TIME, TIMESTAMP, TIMESTAMPTZ ->
                "cast(" + string(plainText(value).replace("Z", "")) + " as " + typeName(type) + ")";
            default -> super.literal(value, type);
        };
    }

    /** The parser of dates moves a year outside 1900 to 2299 into that range; arithmetic does not. */
    private String date(LocalDate date) {
        return date.getYear() >= 1900 && date.getYear() < 2300
                ? "toDate32(" + string(date.toString()) + ")"
                : ClickHouseCasts.dayNumbered(Long.toString(date.toEpochDay()));
    }

    @Override
    public String cast(String value, Type type) {
        return type.is(Type.Kind.DATE) && !value.equals("null")
                ? ClickHouseCasts.dayOf(value)
                : "cast(" + value + " as " + columnType(type) + ")";
    }

    @Override
    public String columnType(Type type) {
        return type.is(Type.Kind.OTHER) ? typeName(type) : "Nullable(" + typeName(type) + ")";
    }

    @Override
    public String tableOptions() {
        return " engine = MergeTree order by tuple()";
    }

    @Override
    public Casts casts() {
        return new ClickHouseCasts(this);
    }

    @Override
    public String wideInteger(String value) {
        return "toInt128(" + value + ")";
    }

    @Override
    public String checkedInteger(String value) {
        return "accurateCast(" + value + ", 'Nullable(Int64)')";
    }

    /** Decimals wrap around at their width, so a result that may pass 38 digits is computed in 76. */
    @Override
    public String wideDecimal(String value, Type type, Type result) {
        int digits = result.bounded().precision();
        String bits = digits == Type.MAX_PRECISION ? "256" : digits > 18 ? "128" : "64";
        return "toDecimal" + bits + "(" + value + ", " + type.bounded().scale() + ")";
    }

    /** It brings both to one scale within the wider one's bits, and fails where that overflows. */
    @Override
    public String comparedWith(String value, Type type, Type other) {
        return type.bounded().scale() < other.bounded().scale()
                ? wideDecimal(value, type, Coercions.common(type, other))
                : value;
    }

    @Override
    public String decimalResult(String value, Type result) {
        if (result.isUnbounded()) {
            return casts().widest(value);
        }
        return result.precision() == Type.MAX_PRECISION ? "toDecimal128(" + value + ", " + result.scale() + ")" : value;
    }

    @Override
    public Optional<String> filteringJoin(boolean anti) {
        return Optional.of(anti ? "left anti join" : "left semi join");
    }

    @Override
    public String constants(String rows, String alias, List<Column> columns) {
        String structure = columns.stream()
                .map(column -> quote(column.name()) + " " + columnType(column.type()))
                .collect(joining(", "));
        return "values(" + string(structure) + "," + rows + ") as " + alias;
    }

    @Override
    public List<String> lineComments() {
        return List.of("--", "//", "# ", "#!");
    }

    @Override
    public String quotes() {
        return "'\"`";
    }

    @Override
    public boolean escapesWithBackslash() {
        return true;
    }
}
