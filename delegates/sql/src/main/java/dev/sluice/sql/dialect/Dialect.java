package dev.sluice.sql.dialect;

import static java.util.stream.Collectors.joining;

import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import dev.sluice.sql.tree.Relation;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How one database spells names, types and values. Only dialects quote. */
public abstract class Dialect {
    public static final String REFUSAL_START = "[sluice: ";
    public static final String REFUSAL_END = " :sluice]";

    /** The name in {@code --dialect}. */
    public abstract String name();

    /** The column type that stores a portable type. On ClickHouse it is given without {@code Nullable}. */
    public abstract String typeName(Type type);

    /** The value, except that a row for which the condition is true raises an error holding the text. */
    protected abstract String unless(String value, String condition, String text, String typeName);

    /** The name under which the database keeps a table or column; it differs where the name is too long. */
    public String storedName(String name) {
        return name;
    }

    public String quote(String name) {
        return Names.quoted(storedName(name));
    }

    public final String quote(TableName table) {
        String schema = table.schema();
        return (schema == null ? "" : quote(schema) + ".") + quote(table.name());
    }

    /** A text literal. */
    public String string(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /**
     * Why a statement fails, for the user.
     *
     * @param value SQL for the offending value as text; it stands in quotes between the two parts of the message
     */
    public record Refusal(String before, String value, String after) {}

    /**
     * The value, except that a row for which the condition is true fails the statement.
     *
     * @param typeName the value's native type
     */
    public final String guarded(String value, String typeName, String condition, Refusal refusal) {
        String text = "concat(" + string(REFUSAL_START + refusal.before() + "'") + ", " + refusal.value() + ", "
                + string("'" + refusal.after() + REFUSAL_END) + ")";
        return unless(value, condition, text, typeName);
    }

    /** The message of a {@link Refusal}, where a database's error holds one. */
    public Optional<String> refusal(String error) {
        int start = error.indexOf(REFUSAL_START);
        int end = error.indexOf(REFUSAL_END, Math.max(start, 0));
        return start < 0 || end < 0
                ? Optional.empty()
                : Optional.of(error.substring(start + REFUSAL_START.length(), end));
    }

    /** A value of a portable type, as {@link Type.Kind} lists them. */
    public String literal(@Nullable Object value, Type type) {
        if (value == null) {
            return type.is(Type.Kind.NULL) ? cast("null", Type.TEXT) : cast("null", type);
        }
        String text = plainText(value);
        if (text.indexOf(0) >= 0) {
            throw SluiceException.invalid("text in SQL cannot hold the NUL character. Remove it.");
        }
        return switch (type.kind()) {
            case TEXT -> string(text);
            case INTEGER, BOOLEAN -> text;
            case DECIMAL -> text.contains(".") ? text : cast(text, type);
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> type + " " + string(text);
            default -> cast(string(text), type);
        };
    }

    /** A value's text in the form that every database reads. */
    protected static String plainText(Object value) {
        String text = Values.text(value, ZoneOffset.UTC);
        return value instanceof LocalDateTime || value instanceof Instant ? text.replace('T', ' ') : text;
    }

    /** The database's own cast, for values that are known to convert. */
    public String cast(String value, Type type) {
        return "cast(" + value + " as " + typeName(type) + ")";
    }

    /** The type of a column that takes NULL. */
    public String columnType(Type type) {
        return typeName(type);
    }

    /** What follows the columns of a new table. */
    public String tableOptions() {
        return "";
    }

    /** The portable casts. */
    public abstract Casts casts();

    /** An integer in a type in which arithmetic does not overflow before 64 bits. */
    public String wideInteger(String value) {
        return cast(value, Type.INTEGER);
    }

    /** The result of arithmetic on a {@link #wideInteger}, which fails beyond 64 bits. */
    public String checkedInteger(String value) {
        return value;
    }

    /** An exact number in a type in which arithmetic has room for the result. */
    public abstract String wideDecimal(String value, Type type, Type result);

    /** The product of two decimals whose types together have more digits after the point than a decimal has room for. */
    public String fineProduct(String left, Type type, String right) {
        return wideDecimal(left, type, Type.UNBOUNDED_DECIMAL) + " * " + right;
    }

    /** The result of arithmetic on a {@link #wideDecimal}. */
    public abstract String decimalResult(String value, Type result);

    /** An exact number, ready to be compared with one of another exact type. */
    public String comparedWith(String value, Type type, Type other) {
        return value;
    }

    /** A value that compares and sorts by code point if it is text. */
    public String codePointOrder(String value, Type type) {
        return value;
    }

    /** What was chosen in {@link #codePointOrder}, as an ordinary value again. */
    public String plainOrder(String value, Type type) {
        return value;
    }

    /** The clause that keeps the optimiser from moving conditions into or out of a query. */
    public String fence() {
        return "limit " + Long.MAX_VALUE;
    }

    /** The keyword of a semi or anti join, or empty where it is written with {@code exists}. */
    public Optional<String> filteringJoin(boolean anti) {
        return Optional.empty();
    }

    /** An output whose subqueries read these columns of its row. */
    public String withCorrelated(String value, List<String> columns) {
        return value;
    }

    /** Whether {@code in} over a subquery is NULL, and not false, where a NULL leaves the answer open. */
    public boolean inKnowsNull() {
        return true;
    }

    /** A column of the side of an outer join that may have no match, if it has to be told that it can be NULL. */
    public Optional<String> nullable(Type type) {
        return Optional.empty();
    }

    /** A join key over these two columns that all rows share, where an outer, semi or anti join needs a key. */
    public Optional<String> alwaysEqual(String left, String right) {
        return Optional.empty();
    }

    /** How a value is written among {@link #constants}, and how its column is read from there. */
    public Relation.Field constantField(Column column) {
        return Relation.Field.plain(column);
    }

    public String constant(@Nullable Object value, Type type) {
        return literal(value, type);
    }

    /** Rows of literals as the item of a {@code from}. */
    public String constants(String rows, String alias, List<Column> columns) {
        String names = columns.stream().map(column -> quote(column.name())).collect(joining(", "));
        return "(values" + rows + ") as " + alias + " (" + names + ")";
    }

    /** What starts a comment that runs to the end of the line. */
    public List<String> lineComments() {
        return List.of("--");
    }

    /** The characters that start a string or a quoted name. */
    public String quotes() {
        return "'\"";
    }

    /** Whether a backslash is an escape in every string and quoted name. */
    public boolean escapesWithBackslash() {
        return false;
    }

    @Override
    public final String toString() {
        return name();
    }
}
