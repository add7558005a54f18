package dev.sluice.connectors.database;

import dev.sluice.sql.Type;

/** A stored column with all that a write must know of it. */
public record Slot(String name, NativeType nativeType, boolean nullable, boolean defaulted, boolean generated) {
    public static Slot optional(String name, NativeType nativeType) {
        return new Slot(name, nativeType, true, false, false);
    }

    public Type type() {
        return nativeType.type();
    }

    StoredColumn stored() {
        boolean required = !nullable && !defaulted && !generated;
        return new StoredColumn(name, type(), nativeType.name(), nativeType.reading(), required, generated);
    }
}
