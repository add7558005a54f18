package dev.sluice.runtime;

import dev.sluice.sql.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param rows the first of {@code rowCount} */
public record Preview(List<Column> columns, List<List<@Nullable Object>> rows, long rowCount, List<String> notes) {}
