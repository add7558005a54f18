package dev.sluice.runtime;

import dev.sluice.sql.Column;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * @param rows the first of {@code rowCount}
 * @param lineage for each column of a step, the columns of sources that its values are made from
 */
public record Preview(
        List<Column> columns,
        List<List<@Nullable Object>> rows,
        long rowCount,
        List<String> notes,
        Map<String, Set<String>> lineage) {}
