package dev.sluice.planner;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.StoredColumn;
import dev.sluice.connectors.database.Table;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.function.Coercions;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Matches rows to the columns of a table that exists.
 *
 * @param route how the rows reach it
 */
public record Fitting(
        Table table, Route route, ZoneId zone, Consumer<SluiceException> problems, Consumer<String> notes) {
    public enum Route {
        /** They are computed in the table's own database. */
        LOCAL,
        /** They stream from a file as they are. */
        FILE,
        OTHER_DATABASE
    }

    /** The rows under the table's names and in its types, guarded so that no value changes. */
    public Select of(Relation.Ref rows) {
        Select all = Select.all(rows);
        List<Select.Output> outputs = new ArrayList<>();
        List<StoredColumn> unfilled = new ArrayList<>(table.columns());
        for (Select.Output output : all.outputs()) {
            Optional<StoredColumn> stored = Names.find(table.columns(), StoredColumn::name, output.name());
            stored.ifPresent(unfilled::remove);
            try {
                outputs.add(stored.isPresent() ? fitted(output, stored.get()) : added(output));
            } catch (SluiceException e) {
                problems.accept(e);
                outputs.add(output);
            }
        }
        for (StoredColumn column : unfilled) {
            if (column.required()) {
                problems.accept(
                        SluiceException.invalid(
                                "table " + table.name() + " needs a value in " + Names.quoted(column.name())
                                        + ", and the rows have no such column. Add it in a transform step, or rename one in mapping."));
            } else if (table.madeBySluice()) {
                notes.accept("the rows have nothing for " + described(column)
                        + ", so it is NULL in them. To be rid of it, drop the column or the table.");
            }
        }
        return all.with(outputs);
    }

    private Select.Output added(Select.Output output) {
        if (!table.madeBySluice()) {
            List<String> names =
                    table.columns().stream().map(StoredColumn::name).toList();
            throw SluiceException.invalid("table " + table.name() + " has no column " + Names.quoted(output.name())
                    + ". Add it to the table, rename it in mapping, or leave it out in a transform step."
                    + Names.suggest(output.name(), names, "columns"));
        }
        return output;
    }

    private Select.Output fitted(Select.Output output, StoredColumn stored) {
        if (stored.generated()) {
            throw SluiceException.invalid(
                    described(stored) + " is computed by the database. Leave it out in a transform step.");
        }
        Type from = output.value().type();
        Type to = stored.type();
        if (to.is(Type.Kind.TEXT)
                && (from.isNumber() || from.isDated())
                && (table.madeBySluice() || route != Route.FILE)) {
            notes.accept(described(stored) + " is text, and takes these " + from + " values as text.");
        }
        if (to.is(Type.Kind.TEXT) && route == Route.FILE && !from.is(Type.Kind.TEXT) && !from.is(Type.Kind.NULL)) {
            // Read as a number and written back, the codes 1.1 and 1.10 would become one.
            return new Select.Output(
                    stored.name(), new Expr.Cast(output.value(), to, Expr.Cast.Mode.EXACT, zone, stored.name()));
        }
        Expr value = new Coercions(zone)
                .fit(output.value(), stored.column())
                .orElseThrow(
                        () -> SluiceException.invalid(described(stored) + " is " + to + ", but the rows bring " + from
                                + ". Give a file's column its type in types, convert it in a transform step with cast("
                                + Names.quoted(output.name())
                                + " as " + (to.is(Type.Kind.OTHER) || to.is(Type.Kind.JSON) ? Type.TEXT : to)
                                + "), or change the table."));
        boolean readFromText =
                to.is(Type.Kind.OTHER) || (to.is(Type.Kind.JSON) && value.type().is(Type.Kind.TEXT));
        return new Select.Output(
                stored.name(),
                (route == Route.LOCAL && readFromText)
                        ? new Expr.Cast(value, to, Expr.Cast.Mode.TOTAL, zone, "")
                        : value);
    }

    private String described(StoredColumn column) {
        return "column " + Names.quoted(column.name()) + " of " + table.name();
    }

    /** Streamed text, labelled with the types that the table's database is to read it as. */
    public static Rows labelled(Rows rows, Table table) {
        List<Column> columns = rows.columns().stream()
                .map(column -> Names.find(table.columns(), StoredColumn::name, column.name())
                        .map(StoredColumn::column)
                        .orElse(column))
                .toList();
        if (rows instanceof QueryRows query) {
            return new QueryRows(query.sql(), columns, query.summarizes());
        }
        return new RowSource() {
            @Override
            public List<Column> columns() {
                return columns;
            }

            @Override
            public long writeTo(RowWriter out, Work work) {
                return ((RowSource) rows).writeTo(out, work);
            }
        };
    }
}
