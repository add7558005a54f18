package dev.sluice.sql.dialect;

import dev.sluice.sql.Names;
import dev.sluice.sql.Type;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.zip.CRC32;

public final class PostgresDialect extends Dialect {
    private static final int LONGEST_NAME_BYTES = 63;

    @Override
    public String name() {
        return "postgresql";
    }

    @Override
    public String typeName(Type type) {
        return switch (type.kind()) {
            case INTEGER -> "bigint";
            case DOUBLE -> "double precision";
            case BINARY -> "bytea";
            default -> type.toString();
        };
    }

    /** PostgreSQL cuts a long name without a word, so that two names can become one. A hash keeps them apart. */
    @Override
    public String storedName(String name) {
        if (bytes(name).length <= LONGEST_NAME_BYTES) {
            return name;
        }
        CRC32 hash = new CRC32();
        hash.update(bytes(Names.fold(name)));
        String suffix = "_" + HexFormat.of().toHexDigits((int) hash.getValue());
        int end = Math.min(name.length(), LONGEST_NAME_BYTES);
        while (Character.isHighSurrogate(name.charAt(end - 1))
                || bytes(name.substring(0, end) + suffix).length > LONGEST_NAME_BYTES) {
            end--;
        }
        return name.substring(0, end) + suffix;
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    protected String unless(String value, String condition, String text, String typeName) {
        return "case when " + condition + " then cast(cast(cast(" + text + " as integer) as text) as " + typeName
                + ") else " + value + " end";
    }

    @Override
    public Casts casts() {
        return new PostgresCasts(this);
    }

    @Override
    public String wideDecimal(String value, Type type, Type result) {
        return value;
    }

    /** Its numeric has no limit of its own, where the other databases fail past 38 digits. */
    @Override
    public String decimalResult(String value, Type result) {
        return result.precision() == Type.MAX_PRECISION ? cast(value, result) : value;
    }

    @Override
    public String codePointOrder(String value, Type type) {
        return type.is(Type.Kind.TEXT) ? value + " collate \"C\"" : value;
    }

    @Override
    public String plainOrder(String value, Type type) {
        return type.is(Type.Kind.TEXT) ? "(" + value + " collate \"default\")" : value;
    }

    @Override
    public String fence() {
        return "offset 0";
    }
}
