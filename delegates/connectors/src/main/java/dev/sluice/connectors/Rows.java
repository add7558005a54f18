package dev.sluice.connectors;

import dev.sluice.sql.Column;
import java.util.List;

/** Rows on their way into a table: a query on the same database, or a stream from elsewhere. */
public sealed interface Rows permits QueryRows, RowSource {
    List<Column> columns();
}
