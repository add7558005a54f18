package dev.sluice.connectors.database;

import dev.sluice.sql.Type;

/**
 * A database's own type, and how values of a portable type pass in and out of it. In SQL, {@code {0}} is the value.
 *
 * @param reading the stored value in the portable type
 * @param writing a portable value that fits, or for kind OTHER its text, as the column takes it
 * @param fits whether a portable value that is not NULL is kept unchanged; empty where all are
 * @param min with {@code max}, what an encoder lets through: whole numbers, days, microseconds or a text's length
 * @param encodable whether the bulk format takes this type with no help from SQL
 */
public record NativeType(
        String name, Type type, String reading, String writing, String fits, long min, long max, boolean encodable) {
    public static final String VALUE = "{0}";

    /** A type that holds every value of the portable one, as it is. */
    public static NativeType plain(String name, Type type) {
        return new NativeType(name, type, VALUE, VALUE, "", Long.MIN_VALUE, Long.MAX_VALUE, true);
    }

    public static NativeType integer(String name, long min, long max) {
        return plain(name, Type.INTEGER)
                .fitting("{0} between " + min + " and " + max)
                .within(min, max);
    }

    public NativeType named(String other) {
        return new NativeType(other, type, reading, writing, fits, min, max, encodable);
    }

    public NativeType readAs(String sql) {
        return new NativeType(name, type, sql, writing, fits, min, max, encodable);
    }

    public NativeType writtenAs(String sql) {
        return new NativeType(name, type, reading, sql, fits, min, max, false);
    }

    public NativeType fitting(String condition) {
        return new NativeType(name, type, reading, writing, condition, min, max, false);
    }

    /** The same limit as {@link #fits}, in a form that an encoder checks. */
    public NativeType within(long least, long most) {
        return new NativeType(name, type, reading, writing, fits, least, most, true);
    }
}
