package dev.sluice.connectors;

import dev.sluice.sql.Column;
import java.util.List;

/**
 * One query, which may start with {@code with}. Its result has exactly these columns, in order, under the names that
 * the dialect's {@code quote} gives. A column's type in the database may be narrower or wider than the portable one
 * (int4 or hugeint, another decimal precision, not null), so a reader that needs an exact type casts to it.
 *
 * @param summarizes whether the query aggregates, so that it reads many more rows than it yields
 */
public record QueryRows(String sql, List<Column> columns, boolean summarizes) implements Rows {}
