package dev.sluice.sql;

import java.util.List;

/** A named, typed column. Within one relation, names are unique ignoring case. */
public record Column(String name, Type type) {
    public static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }
}
