package dev.sluice.connectors.database;

import static java.util.stream.Collectors.joining;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Rows;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import dev.sluice.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How rows go into a table.
 *
 * @param placements one for each column of the rows, in their order
 * @param existing the columns that the table has
 * @param added the columns that it must be given first
 */
public record Layout(
        NativeTypes types, TableName table, List<Placement> placements, List<Slot> existing, List<Slot> added) {
    private static final String ALIAS = "_rows";

    public static Layout ofNew(NativeTypes types, TableName table, Rows rows) {
        return of(types, new Definition(table, List.of(), false, true), rows);
    }

    public static Layout of(NativeTypes types, Definition target, Rows rows) {
        List<Placement> placements = new ArrayList<>();
        List<Slot> added = new ArrayList<>();
        for (Column column : rows.columns()) {
            Optional<Slot> stored = Names.find(target.slots(), Slot::name, column.name());
            if (stored.isEmpty() && !target.madeBySluice()) {
                List<String> known = target.slots().stream().map(Slot::name).toList();
                throw SluiceException.invalid("no column " + Names.quoted(column.name()) + " in " + target.name() + "."
                        + Names.suggest(column.name(), known, "columns"));
            }
            Slot slot = stored.orElseGet(() -> Slot.optional(column.name(), types.created(storedType(column, rows))));
            if (stored.isEmpty()) {
                added.add(slot);
            }
            placements.add(new Placement(target.name(), column, slot));
        }
        return new Layout(types, target.name(), placements, target.slots(), added);
    }

    private static Type storedType(Column column, Rows rows) {
        boolean foreign = column.type().is(Kind.OTHER) && rows instanceof RowSource;
        return foreign || column.type().is(Kind.NULL) ? Type.TEXT : column.type();
    }

    public List<Slot> slots() {
        return placements.stream().map(Placement::slot).toList();
    }

    public boolean encodable() {
        return placements.stream().allMatch(Placement::encodable);
    }

    /** Whether the rows have every column of the table, in its order. */
    public boolean coversTable() {
        return slots().equals(Stream.concat(existing.stream(), added.stream()).toList());
    }

    /** Whether a table created for these rows would have the same columns as the one that exists. */
    public boolean recreatesTable() {
        return coversTable()
                && encodable()
                && slots().stream()
                        .allMatch(slot -> slot.equals(Slot.optional(slot.name(), types.created(slot.type()))));
    }

    /** The way into a table of types that an encoder can write. Refusals still name the real target. */
    public Layout spooled() {
        List<Placement> landing =
                placements.stream().map(placement -> placement.spooled(types)).toList();
        return new Layout(
                types,
                table,
                landing,
                List.of(),
                landing.stream().map(Placement::slot).toList());
    }

    /** The way into the same columns for rows that have been given these columns on their way. */
    public Layout from(List<Column> columns) {
        List<Placement> onward = IntStream.range(0, columns.size())
                .mapToObj(i ->
                        new Placement(table, columns.get(i), placements.get(i).slot()))
                .toList();
        return new Layout(types, table, onward, existing, added);
    }

    /** The stored columns that the rows go into. */
    public List<Column> columns() {
        return slots().stream()
                .map(slot -> new Column(slot.name(), slot.type()))
                .toList();
    }

    /** Those columns' names, in brackets. */
    public String columnList() {
        return slots().stream().map(slot -> types.dialect().quote(slot.name())).collect(joining(", ", "(", ")"));
    }

    /** Those columns with their types, for {@code create table}. */
    public String declarations() {
        return slots().stream().map(this::declaration).collect(joining(", "));
    }

    public String declaration(Slot slot) {
        return types.dialect().quote(slot.name()) + " " + types.declared(slot.type());
    }

    /** The query's rows as the table takes them. */
    public String select(QueryRows query) {
        return selectFrom(subquery(query));
    }

    /** The rows of a table or a table function as the table takes them. */
    public String selectFromTable(String source) {
        return selectFrom(source + " as " + ALIAS);
    }

    private String selectFrom(String source) {
        return placements.stream()
                .map(placement -> placement.guarded(types) + " as "
                        + types.dialect().quote(placement.slot().name()))
                .collect(joining(", ", "select ", " from " + source));
    }

    static String reference(Dialect dialect, Column column) {
        return ALIAS + "." + dialect.quote(column.name());
    }

    /** The line breaks end a comment at the end of native SQL. */
    static String subquery(QueryRows query) {
        return "(\n" + query.sql() + "\n) as " + ALIAS;
    }
}
