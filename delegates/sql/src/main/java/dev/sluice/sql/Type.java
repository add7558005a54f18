package dev.sluice.sql;

/**
 * A portable type.
 *
 * @param precision the digits of a decimal; 0 for other kinds and for {@link #UNBOUNDED_DECIMAL}
 * @param scale the digits of a decimal after the point
 * @param nativeName the database's own name for a type of kind OTHER, else empty
 */
public record Type(Kind kind, int precision, int scale, String nativeName) {
    public static final int MAX_PRECISION = 38;

    /** Each kind is given with the Java class of its values. */
    public enum Kind {
        /** A bare NULL, or a file's column with no value in it. Fits any type, and is stored as text. */
        NULL,
        /** String. */
        TEXT,
        /** Long. */
        INTEGER,
        /** BigDecimal. */
        DECIMAL,
        /** Double. */
        DOUBLE,
        /** Boolean. */
        BOOLEAN,
        /** LocalDate. */
        DATE,
        /** LocalTime, to the microsecond. */
        TIME,
        /** LocalDateTime, to the microsecond. */
        TIMESTAMP,
        /** Instant, to the microsecond. */
        TIMESTAMPTZ,
        /** String, in the usual lower-case form. */
        UUID,
        /** String. */
        JSON,
        /** byte[]. */
        BINARY,
        /** A type of one database, such as an array. It keeps its type there, and leaves as its text: String. */
        OTHER
    }

    public static final Type NULL = of(Kind.NULL);
    public static final Type TEXT = of(Kind.TEXT);
    public static final Type INTEGER = of(Kind.INTEGER);
    public static final Type DOUBLE = of(Kind.DOUBLE);
    public static final Type BOOLEAN = of(Kind.BOOLEAN);
    public static final Type DATE = of(Kind.DATE);
    public static final Type TIME = of(Kind.TIME);
    public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
    public static final Type TIMESTAMPTZ = of(Kind.TIMESTAMPTZ);
    public static final Type UUID = of(Kind.UUID);
    public static final Type JSON = of(Kind.JSON);
    public static final Type BINARY = of(Kind.BINARY);

    /** PostgreSQL's bare {@code numeric}, and any decimal of more than 38 digits. */
    public static final Type UNBOUNDED_DECIMAL = of(Kind.DECIMAL);

    /** What holds an unbounded decimal in a database that has no such type. */
    public static final Type WIDEST_DECIMAL = decimal(MAX_PRECISION, 18);

    private static Type of(Kind kind) {
        return new Type(kind, 0, 0, "");
    }

    public static Type decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw SluiceException.invalid("decimal(" + precision + ", " + scale
                    + ") is out of range. A decimal has 1 to 38 digits, and no more after the point than in all.");
        }
        return new Type(Kind.DECIMAL, precision, scale, "");
    }

    public static Type other(String nativeName) {
        return new Type(Kind.OTHER, 0, 0, nativeName);
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    public boolean isNumber() {
        return isExact() || kind == Kind.DOUBLE;
    }

    public boolean isExact() {
        return kind == Kind.INTEGER || kind == Kind.DECIMAL;
    }

    /** A date, with or without a time of day. */
    public boolean isDated() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ;
    }

    public boolean isUnbounded() {
        return kind == Kind.DECIMAL && precision == 0;
    }

    /** This type, or {@link #WIDEST_DECIMAL} in place of an unbounded decimal. */
    public Type bounded() {
        return isUnbounded() ? WIDEST_DECIMAL : this;
    }

    /** The name that users read and write. */
    @Override
    public String toString() {
        return switch (kind) {
            case NULL -> "text";
            case DECIMAL -> isUnbounded() ? "decimal" : "decimal(" + precision + ", " + scale + ")";
            case OTHER -> nativeName;
            default -> Names.fold(kind.name());
        };
    }
}
