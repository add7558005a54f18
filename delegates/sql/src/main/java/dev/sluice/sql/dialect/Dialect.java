package dev.sluice.sql.dialect;

import dev.sluice.sql.Names;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import java.util.Optional;

/** How one database spells names, types and values. Only dialects quote. */
public abstract class Dialect {
    public static final String REFUSAL_START = "[sluice: ";
    public static final String REFUSAL_END = " :sluice]";

    /** The name in {@code --dialect}. */
    public abstract String name();

    /** The column type that stores a portable type. On ClickHouse it is given without {@code Nullable}. */
    public abstract String typeName(Type type);

    /** An expression that raises an error holding the text, when and only when it is evaluated. */
    protected abstract String raise(String text, String typeName);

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
     * An expression for an arm of a {@code case} that fails the statement with a message for the user.
     *
     * @param value SQL for the offending value as text; it stands in quotes between the two parts of the message
     * @param typeName the native type that the other arms have
     */
    public final String refuse(String before, String value, String after, String typeName) {
        return raise(
                "concat(" + string(REFUSAL_START + before + "'") + ", " + value + ", "
                        + string("'" + after + REFUSAL_END) + ")",
                typeName);
    }

    /** The message of {@link #refuse}, where a database's error holds one. */
    public Optional<String> refusal(String error) {
        int start = error.indexOf(REFUSAL_START);
        int end = error.indexOf(REFUSAL_END, Math.max(start, 0));
        return start < 0 || end < 0
                ? Optional.empty()
                : Optional.of(error.substring(start + REFUSAL_START.length(), end));
    }

    @Override
    public final String toString() {
        return name();
    }
}
