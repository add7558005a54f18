package dev.sluice.connectors.database;

import dev.sluice.sql.TableName;
import java.util.List;

/** A table or view as the catalogue has it. */
public record Definition(TableName name, List<Slot> slots, boolean view, boolean madeBySluice) {
    /** The comment that tells a table that a write created. */
    public static final String MADE_BY_SLUICE = "Made by Sluice";

    Table table() {
        return new Table(name, slots.stream().map(Slot::stored).toList(), view, madeBySluice);
    }
}
