package dev.sluice.sql.dialect;

import static java.util.stream.Collectors.joining;

import dev.sluice.sql.Column;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.function.Coercions;
import dev.sluice.sql.tree.Relation;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

public final class ClickHouseDialect extends Dialect {
    private static final Pattern NEVER_NULLABLE = Pattern.compile(
            "(Array|Map|Tuple|Nested|Variant|Dynamic|\\w*AggregateFunction|Point|Ring|\\w*LineString|\\w*Polygon|Geometry)\\b");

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

    /**
     * It evaluates an arm for every row once the arm is shared with another expression, so what raises the error has to
     * be harmless for the other rows. A constant would be folded, and a Nullable text would give NULL.
     */
    @Override
    protected String unless(String value, String condition, String text, String typeName) {
        return "if(toInt8(materialize(if(" + condition + ", assumeNotNull(" + text + "), '0'))) = 0, materialize("
                + value + "), null)";
    }

    @Override
    public Optional<String> refusal(String error) {
        return super.refusal(error).map(message -> message.replaceAll("\\\\(['\\\\])", "$1"));
    }

    @Override
    public String literal(@Nullable Object value, Type type) {
        if (value == null) {
            requireNullable(type);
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
        return orNullable(typeName(type));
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

    /** After a filter, it drops a column that only a subquery reads. */
    @Override
    public String withCorrelated(String value, List<String> columns) {
        return "if(ignore(" + String.join(", ", columns) + "), null, " + value + ")";
    }

    @Override
    public boolean inKnowsNull() {
        return false;
    }

    /** Its setting for this would also reach the views and native queries below, and change their rows. */
    @Override
    public Optional<String> nullable(Type type) {
        requireNullable(type);
        return Optional.of("toNullable({0})");
    }

    /** A native type as Nullable, unless it is one that cannot be. */
    public static String orNullable(String typeName) {
        return NEVER_NULLABLE.matcher(typeName).lookingAt() ? typeName : "Nullable(" + typeName + ")";
    }

    private static void requireNullable(Type type) {
        if (NEVER_NULLABLE.matcher(type.nativeName()).lookingAt()) {
            throw SluiceException.invalid(
                    "a column of type " + type
                            + " would need a NULL here, and ClickHouse has none for it. Cast it to text first, or leave it out.");
        }
    }

    @Override
    public Optional<String> alwaysEqual(String left, String right) {
        UnaryOperator<String> one = column -> "(ifNull(length(toString(materialize(" + column + "))), 0) + 1 > 0)";
        return Optional.of(one.apply(left) + " = " + one.apply(right));
    }

    /** It orders a UUID by its second half first. */
    @Override
    public String codePointOrder(String value, Type type) {
        return type.is(Type.Kind.UUID) ? "toString(" + value + ")" : value;
    }

    @Override
    public String plainOrder(String value, Type type) {
        return type.is(Type.Kind.UUID) ? "toUUIDOrNull(" + value + ")" : value;
    }

    /** Its table of values moves a date into the years 1900 to 2299, so dates are day numbers there. */
    @Override
    public Relation.Field constantField(Column column) {
        return column.type().is(Type.Kind.DATE)
                ? new Relation.Field(column, ClickHouseCasts.dayNumbered("{0}"))
                : super.constantField(column);
    }

    @Override
    public String constant(@Nullable Object value, Type type) {
        return value == null
                ? "null"
                : value instanceof LocalDate date ? Long.toString(date.toEpochDay()) : literal(value, type);
    }

    @Override
    public String constants(String rows, String alias, List<Column> columns) {
        String structure = columns.stream()
                .map(column -> quote(column.name()) + " "
                        + columnType(column.type().is(Type.Kind.DATE) ? Type.INTEGER : column.type()))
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
