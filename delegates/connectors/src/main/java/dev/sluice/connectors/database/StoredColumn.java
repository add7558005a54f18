package dev.sluice.connectors.database;

import dev.sluice.sql.Column;
import dev.sluice.sql.Type;

/**
 * A column as a database has it.
 *
 * @param name the name that users see; the dialect's {@code quote} turns it into the stored one
 * @param reading SQL that gives the value in its portable type, where {@code {0}} stands for the column. It is plain
 *     {@code {0}} wherever the stored type already behaves so, which keeps indexes usable.
 * @param required a write must supply it: it takes no NULL and has no default
 * @param generated a write must not supply it
 */
public record StoredColumn(
        String name, Type type, String nativeType, String reading, boolean required, boolean generated) {
    public Column column() {
        return new Column(name, type);
    }
}
