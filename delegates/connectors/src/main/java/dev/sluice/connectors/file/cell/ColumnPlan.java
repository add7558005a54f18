package dev.sluice.connectors.file.cell;

import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How one column is read.
 *
 * @param index its place among the cells of a row
 * @param declared whether the type was given, not found
 * @param format the declared pattern of its dates
 * @param mark its decimal mark, or 0 where the values have yet to show it
 * @param pointByDefault whether 1.234 is a decimal where nothing shows the mark
 * @param verbatim whether {@code ""} is an empty text rather than NULL
 */
public record ColumnPlan(
        Column column,
        int index,
        boolean declared,
        @Nullable String format,
        char mark,
        boolean pointByDefault,
        DateScanner.Order order,
        boolean verbatim) {

    public ColumnPlan asText() {
        return new ColumnPlan(
                new Column(column.name(), Type.TEXT), index, true, null, mark, pointByDefault, order, verbatim);
    }

    /** A reader for one pass over the rows. */
    public CellReader reader(ZoneId zone) {
        Type type = column.type();
        if (type.isNumber()) {
            return new NumberReader(type, mark, pointByDefault);
        }
        if (type.isDated() || type.is(Type.Kind.TIME)) {
            return new DateReader(type, format, order, zone);
        }
        return switch (type.kind()) {
            case TEXT, JSON, OTHER -> PlainReaders.text(verbatim);
            default -> PlainReaders.other(type);
        };
    }
}
