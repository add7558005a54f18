package dev.sluice.sql.bind;

import dev.sluice.sql.TableName;
import dev.sluice.sql.tree.Relation;

/** Where a query finds its tables and puts its parts. */
public interface Catalog {
    Relation.Ref table(TableName name);

    /** Adds a relation to the plan, under a name for its CTE. */
    Relation.Ref define(String name, Relation relation);
}
