package dev.sluice.connectors.database;

import dev.sluice.sql.Names;
import dev.sluice.sql.Type;
import dev.sluice.sql.dialect.Dialect;

/** How one database spells conversions between the portable types and its own. */
public abstract class NativeTypes {
    private final Dialect dialect;

    protected NativeTypes(Dialect dialect) {
        this.dialect = dialect;
    }

    public final Dialect dialect() {
        return dialect;
    }

    /** The type of a column that Sluice creates. */
    public abstract NativeType created(Type type);

    /** That type as it stands in {@code create table}. */
    public String declared(Type type) {
        return dialect.typeName(type);
    }

    /** A value of the type's kind, or NULL, in exactly that type. */
    public String cast(String value, Type type) {
        return "cast(" + value + " as " + declared(type) + ")";
    }

    /** Text in the type, or a failure. */
    public String parse(String text, Type type) {
        return cast(text, type);
    }

    public String text(String value) {
        return cast(value, Type.TEXT);
    }

    /** An exact literal for a whole number of up to 76 digits. */
    public String number(String digits) {
        return digits;
    }

    /** Whether a decimal has at most so many digits before the point. */
    public final String hasWholeDigits(String value, int digits) {
        return "trunc(abs(" + value + ")) <= " + number(digits == 0 ? "0" : "9".repeat(digits));
    }

    /** The reading of a type that is finer than the portable one. It fails rather than drop a digit. */
    protected final String wholeMicroseconds(String column, String coarse, String nothingLost, Type type) {
        Dialect.Refusal refusal = new Dialect.Refusal(
                "column " + Names.quoted(column) + " holds ",
                text(NativeType.VALUE),
                ", which is finer than a microsecond. Round it, or cast it to text, in a native query.");
        return dialect.guarded(coarse, dialect.typeName(type), "not (" + nothingLost + ")", refusal);
    }
}
