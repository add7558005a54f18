package dev.sluice.connectors.file.csv;

import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.connectors.file.cell.ColumnPlan;
import dev.sluice.connectors.file.cell.Row;
import dev.sluice.connectors.file.cell.Spelling;
import dev.sluice.connectors.file.table.Grid;
import dev.sluice.connectors.file.table.Header;
import dev.sluice.connectors.file.table.Layout;
import dev.sluice.connectors.file.table.Survey;
import dev.sluice.sql.Column;
import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A sink's file as it is now, to be read back or added to. */
public final class ExistingCsv {
    private final CsvFile csv;

    /** The cells of its first line. */
    private final List<String> top;

    private ExistingCsv(CsvFile csv, List<String> top) {
        this.csv = csv;
        this.top = top;
    }

    /** Empty if there is no file, or nothing but blank lines in it. */
    public static Optional<ExistingCsv> at(Path file, String name) {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        CsvFile csv = CsvFile.target(file, name);
        try (Grid.Cursor cursor = csv.open()) {
            Row row = new Row();
            while (cursor.next(row)) {
                if (!row.isBlankLine()) {
                    return Optional.of(new ExistingCsv(csv, row.number() == 1 ? row.texts() : List.of()));
                }
            }
        }
        return Optional.empty();
    }

    public List<String> header() {
        return new Survey(csv).glance(new Header.Find(true)).names();
    }

    public FileRows read(List<Column> written, ZoneId zone, Work work) {
        return survey(written, false, zone, work).table();
    }

    /** Writes the file's bytes and then the rows, in the file's own form. Returns the number of new rows. */
    public long writeWith(RowSource rows, ZoneId zone, OutputStream out, Work work) throws IOException {

        List<Column> columns = rows.columns();
        Survey.Result old = survey(columns, true, zone, onlyCancel(work));
        Layout layout = old.layout();
        List<CsvOutput.Slot> slots = new ArrayList<>();
        for (int index : indexes(columns, layout)) {
            int place = index - layout.left();
            ColumnPlan plan = old.plans().get(place);
            boolean empty = columns.get(slots.size()).type().is(Type.Kind.NULL);
            slots.add(new CsvOutput.Slot(
                    index,
                    empty ? Spelling.ISO : Spelling.of(plan, old.columns().get(place), old.columns(), csv.name())));
        }
        Files.copy(csv.file, out);
        if (!endsWith("\n") && !endsWith("\r")) {
            out.write(csv.lineEnd.getBytes(csv.charset));
        }
        int width = Math.max(layout.right(), layout.header().size());
        CsvOutput.Form form = new CsvOutput.Form(csv.charset, csv.syntax, csv.lineEnd, width, slots);
        return new CsvOutput(columns, form, zone, csv.name(), out).writeAll(rows, work);
    }

    /** The old rows are not the step's, so they are not counted as moved. */
    private static Work onlyCancel(Work work) {
        return new Work() {
            @Override
            public void moved(long rows) {
                work.moved(0);
            }
        };
    }

    private Survey.Result survey(List<Column> written, boolean whole, ZoneId zone, Work work) {
        Header header = top.containsAll(Column.names(written)) ? new Header.At(1) : new Header.Find(true);
        return new Survey(csv).run(header, layout -> declare(written, layout), whole, zone, work);
    }

    private Map<Integer, DeclaredType> declare(List<Column> written, Layout layout) {
        Map<Integer, DeclaredType> declared = new HashMap<>();
        List<Integer> indexes = indexes(written, layout);
        for (int i = 0; i < written.size(); i++) {
            Column column = written.get(i);
            declared.put(indexes.get(i), new DeclaredType(column.name(), column.type(), null));
        }
        return declared;
    }

    /** The cell that holds each column: the one with exactly its name, else the one that a source would call so. */
    private List<Integer> indexes(List<Column> columns, Layout layout) {
        List<String> names = layout.names();
        List<Integer> indexes = new ArrayList<>();
        for (Column column : columns) {
            int index = layout.header().indexOf(column.name());
            if (index < layout.left() || index >= layout.right()) {
                index = Names.find(names, Function.identity(), Layout.clean(column.name()))
                        .map(name -> layout.left() + names.indexOf(name))
                        .orElse(-1);
            }
            if (index < 0 || indexes.contains(index)) {
                throw SluiceException.invalid("the header of " + csv.name() + " has no column "
                        + Names.quoted(column.name()) + "." + Names.suggest(column.name(), names, "columns")
                        + " Rename or leave out the column, or replace the file.");
            }
            indexes.add(index);
        }
        return indexes;
    }

    private boolean endsWith(String text) throws IOException {
        byte[] wanted = text.getBytes(csv.charset);
        try (InputStream in = Files.newInputStream(csv.file)) {
            in.skipNBytes(Math.max(0, Files.size(csv.file) - wanted.length));
            return Arrays.equals(in.readNBytes(wanted.length), wanted);
        }
    }
}
