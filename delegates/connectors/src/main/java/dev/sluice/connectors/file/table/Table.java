package dev.sluice.connectors.file.table;

import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.connectors.file.cell.CellReader;
import dev.sluice.connectors.file.cell.ColumnPlan;
import dev.sluice.connectors.file.cell.Row;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A grid read by the layout and types that a survey found.
 *
 * @param plans all of its columns
 * @param wanted those that are passed on, in that order
 */
public record Table(
        Grid grid, Layout layout, List<ColumnPlan> plans, List<ColumnPlan> wanted, ZoneId zone, List<String> notes)
        implements FileRows {
    private static final RowWriter DISCARD = new Discard();
    private static final String CHANGED = "The file has changed since its columns were found; run again.";

    @Override
    public List<Column> columns() {
        return wanted.stream().map(ColumnPlan::column).toList();
    }

    @Override
    public FileRows only(List<String> names) {
        List<ColumnPlan> chosen = names.stream()
                .map(name -> Names.find(wanted, plan -> plan.column().name(), name)
                        .orElseThrow(() -> noColumn(name, Column.names(columns()))))
                .toList();
        return new Table(grid, layout, plans, chosen, zone, notes);
    }

    @Override
    public FileRows asText(Set<String> names) {
        UnaryOperator<ColumnPlan> retyped = plan -> names.contains(plan.column().name()) ? plan.asText() : plan;
        return new Table(
                grid,
                layout,
                plans.stream().map(retyped).toList(),
                wanted.stream().map(retyped).toList(),
                zone,
                notes);
    }

    static SluiceException noColumn(String name, List<String> known) {
        return SluiceException.invalid("no column " + Names.quoted(name) + "." + Names.suggest(name, known, "columns"));
    }

    @Override
    public long writeTo(RowWriter out, Work work) {
        List<ColumnPlan> read = new ArrayList<>(wanted);
        plans.stream()
                .filter(plan -> !plan.column().type().is(Type.Kind.TEXT) && !wanted.contains(plan))
                .forEach(read::add);
        CellReader[] readers = read.stream().map(plan -> plan.reader(zone)).toArray(CellReader[]::new);
        int[] indexes = read.stream().mapToInt(ColumnPlan::index).toArray();
        Progress progress = new Progress(work);
        Row row = new Row();
        try (Grid.Cursor cursor = grid.open()) {
            passHeader(cursor, row);
            while (cursor.next(row)) {
                if (layout.isSpacing(row)) {
                    progress.skip();
                } else {
                    write(row, read, readers, indexes, out);
                    progress.add(1);
                }
            }
        }
        return progress.finish();
    }

    private void write(Row row, List<ColumnPlan> read, CellReader[] readers, int[] indexes, RowWriter out) {
        int stray = layout.strayCell(row);
        if (stray >= 0) {
            throw stray(row, stray);
        }
        int passed = wanted.size();
        for (int i = 0; i < readers.length; i++) {
            CellReader.Misfit misfit = readers[i].read(row, indexes[i], i < passed ? out : DISCARD);
            if (misfit != null) {
                throw misfit(row, read.get(i), misfit);
            }
        }
        out.endRow();
    }

    private void passHeader(Grid.Cursor cursor, Row row) {
        boolean more = layout.headerRow() > 0;
        while (more && row.number() < layout.headerRow()) {
            more = cursor.next(row);
        }
        if (layout.headerRow() > 0 && !(more && row.texts().equals(layout.header()))) {
            throw SluiceException.data(grid.place(layout.headerRow()) + " is no longer the same header. " + CHANGED);
        }
    }

    private SluiceException stray(Row row, int cell) {
        return SluiceException.data(grid.place(row.number()) + " has " + Values.shown(row.text(cell)) + " in cell "
                + (cell + 1) + ", outside the table's columns. Put quotes around a value that holds the separator,"
                + " or give that column a header.");
    }

    private SluiceException misfit(Row row, ColumnPlan plan, CellReader.Misfit misfit) {
        String text = row.text(plan.index());
        String remedy = "Correct the value, or " + misfit.remedy() + ".";
        if (row.kind(plan.index()) == Row.Kind.BROKEN && text.startsWith("=")) {
            remedy = "It is a formula saved without its value: open and save the workbook in a spreadsheet.";
        } else if (plan.verbatim()) {
            remedy = "The file holds it beside the " + plan.column().type()
                    + " values that were written. Correct it, or read the file with a source step.";
        } else if (!plan.declared() && !plan.column().type().is(Type.Kind.TIMESTAMPTZ)) {
            // A found type fits all that the survey saw; only a time that the clocks skipped can still fail.
            remedy = CHANGED;
        }
        return SluiceException.data(grid.place(row.number()) + ", column "
                + Names.quoted(plan.column().name()) + ": " + Values.shown(text) + " " + misfit.problem() + ". "
                + remedy);
    }
}
