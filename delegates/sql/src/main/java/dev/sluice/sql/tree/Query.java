package dev.sluice.sql.tree;

import dev.sluice.sql.Column;
import java.util.List;

/** One statement's relations, each after those that it reads. The last is the result; the others are its CTEs. */
public record Query(List<Part> parts) {
    /**
     * @param name what to call the CTE
     * @param fenced the database must not move a later filter into it, nor merge it into its reader
     */
    public record Part(String id, String name, Relation relation, boolean fenced) {}

    public List<Column> columns() {
        return parts.get(parts.size() - 1).relation().columns();
    }
}
