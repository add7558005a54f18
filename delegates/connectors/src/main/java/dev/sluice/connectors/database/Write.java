package dev.sluice.connectors.database;

import dev.sluice.connectors.Rows;
import dev.sluice.connectors.WriteMode;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;

/**
 * One write to a table. A missing table is created from the rows' columns. For one that exists, the caller has given
 * each column the name and the {@link Type.Kind} of a stored column, and a query's decimals its scale too; the
 * connector guards whatever the native type narrows further. A column that the table lacks is added, in the same
 * atomic step, and is only sent where {@link Table#madeBySluice}. The rows may be read from the target itself.
 *
 * @param activation what makes it happen once: lower-case letters, digits and underscores, at most 40
 * @param table as {@link Database#resolve} gives it
 * @param atomic false lets a plain insert do where the database has no atomic way for this table
 */
public record Write(String activation, TableName table, WriteMode mode, Rows rows, boolean atomic) {}
