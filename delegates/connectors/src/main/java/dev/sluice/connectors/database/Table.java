package dev.sluice.connectors.database;

import dev.sluice.sql.TableName;
import java.util.List;

/**
 * A table or view that exists.
 *
 * @param name with its schema, in the stored letter case
 * @param madeBySluice a write created it, so a later one may add columns
 */
public record Table(TableName name, List<StoredColumn> columns, boolean view, boolean madeBySluice) {}
