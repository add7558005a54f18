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

/** Matches rows to the columns of a table that exists. */
public final class Fitting {
    private Fitting() {}

    /**
     * The rows under the table's names and in its types, guarded so that no value changes.
     *
     * @param local whether they are computed in the table's own database
     */
    public static Select of(
            Relation.Ref rows, Table table, boolean local, ZoneId zone, Consumer<SluiceException> problems) {
        Select all = Select.all(rows);
        Coercions coercions = new Coercions(zone);
        List<Select.Output> outputs = new ArrayList<>();
        List<StoredColumn> unfilled = new ArrayList<>(table.columns());
        for (Select.Output output : all.outputs()) {
            Optional<StoredColumn> stored = Names.find(table.columns(), StoredColumn::name, output.name());
            stored.ifPresent(unfilled::remove);
            try {
                outputs.add(
                        stored.isPresent()
                                ? fitted(output, stored.get(), table, coercions, local, zone)
                                : added(output, table));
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
            }
        }
        return all.with(outputs);
    }

    private static Select.Output added(Select.Output output, Table table) {
        if (!table.madeBySluice()) {
            List<String> names =
                    table.columns().stream().map(StoredColumn::name).toList();
            throw SluiceException.invalid("table " + table.name() + " has no column " + Names.quoted(output.name())
                    + ". Add it to the table, rename it in mapping, or leave it out in a transform step."
                    + Names.suggest(output.name(), names, "columns"));
        }
        return output;
    }

    private static Select.Output fitted(
            Select.Output output, StoredColumn stored, Table table, Coercions coercions, boolean local, ZoneId zone) {
        String column = "column " + Names.quoted(stored.name()) + " of " + table.name();
        if (stored.generated()) {
            throw SluiceException.invalid(column + " is computed by the database. Leave it out in a transform step.");
        }
        Type to = stored.type();
        Expr value = coercions
                .fit(output.value(), stored.column())
                .orElseThrow(() -> SluiceException.invalid(column + " is " + to + ", but the rows bring "
                        + output.value().type()
                        + ". Convert it in a transform step with cast(" + Names.quoted(output.name()) + " as " + to
                        + "), or change the table."));
        boolean readFromText =
                to.is(Type.Kind.OTHER) || (to.is(Type.Kind.JSON) && value.type().is(Type.Kind.TEXT));
        return new Select.Output(
                stored.name(),
                local && readFromText ? new Expr.Cast(value, to, Expr.Cast.Mode.TOTAL, zone, "") : value);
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
