package dev.sluice.sql.dialect;

import dev.sluice.sql.Type;
import java.util.Optional;
import java.util.UUID;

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
        return "if(toInt8(assumeNotNull(materialize(" + text + "))) = 0, null, null)";
    }

    @Override
    public Optional<String> refusal(String error) {
        return super.refusal(error).map(message -> message.replaceAll("\\\\(['\\\\])", "$1"));
    }
}
