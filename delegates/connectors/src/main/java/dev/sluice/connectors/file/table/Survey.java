package dev.sluice.connectors.file.table;

import dev.sluice.connectors.Work;
import dev.sluice.connectors.file.cell.ColumnPlan;
import dev.sluice.connectors.file.cell.ColumnProfile;
import dev.sluice.connectors.file.cell.Row;
import dev.sluice.connectors.file.cell.Shape;
import dev.sluice.connectors.file.cell.Typing;
import dev.sluice.connectors.file.cell.Typing.Found;
import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** One pass over a grid that finds the header, the columns and their types. It ends early if all are declared. */
public final class Survey {
    private static final int HEAD_ROWS = 1000;
    private static final int HEAD_BYTES = 4 << 20;
    private static final Pattern TOTAL = Pattern.compile(
            "(?iu)(grand total|totals?|sum|summe|gesamt|gesamtsumme|insgesamt|итого?|всего)(?!\\p{L}).{0,40}");

    /** Gives the declared types by the index of their column in the grid. */
    public interface Declarations {
        Map<Integer, DeclaredType> match(Layout layout);
    }

    /** The table, and what was seen in each of its columns. */
    public record Result(Table table, Layout layout, List<Found> columns, List<ColumnPlan> plans) {}

    private final Grid grid;
    private final List<String> notes;
    private final Shape.Finder shapes = new Shape.Finder();
    private final List<ColumnProfile> profiles = new ArrayList<>();
    private Row headerRow = new Row();
    private Row lastRow = new Row();
    private boolean headRunsOn;
    private long emptyRows;
    private long emptyRowsWithin;

    public Survey(Grid grid) {
        this.grid = grid;
        this.notes = new ArrayList<>(grid.notes());
    }

    /** The table of a source, with the types of its "types" setting. */
    public static Table of(Grid grid, Header header, List<DeclaredType> types, ZoneId zone, Work work) {
        return new Survey(grid)
                .run(header, layout -> byName(types, layout), false, zone, work)
                .table();
    }

    /** The layout as far as the first rows show it. */
    public Layout glance(Header header) {
        try (Grid.Cursor cursor = grid.open()) {
            readHead(cursor, header);
            return layout();
        }
    }

    /** With {@code whole}, every row is seen even if no type depends on it. */
    public Result run(Header header, Declarations declarations, boolean whole, ZoneId zone, Work work) {
        try (Grid.Cursor cursor = grid.open()) {
            Progress progress = new Progress(work);
            progress.add(readHead(cursor, header));
            if (headRunsOn && (whole || needsMoreRows(declarations))) {
                readRest(cursor, progress);
                headRunsOn = false;
            }
            progress.finish();
        }
        Layout layout = layout();
        List<Found> columns = columns(layout, declarations);
        noteLayout(layout, columns);
        Typing typing = new Typing(columns, grid.conventions(), zone, notes::add);
        List<ColumnPlan> plans = columns.stream().map(typing::plan).toList();
        return new Result(new Table(grid, layout, plans, plans, zone, List.copyOf(notes)), layout, columns, plans);
    }

    private boolean needsMoreRows(Declarations declarations) {
        try {
            return columns(layout(), declarations).stream().anyMatch(column -> column.isInDoubt(grid.conventions()));
        } catch (SluiceException unknownColumn) {
            // It may be an unnamed column that starts further down; if not, the error comes again.
            return true;
        }
    }

    private int readHead(Grid.Cursor cursor, Header header) {
        long first = header instanceof Header.At at ? at.row() : 0;
        List<Row> head = new ArrayList<>();
        long bytes = 0;
        Row row = new Row();
        while (!headRunsOn && cursor.next(row)) {
            if (row.number() < first) {
                continue;
            }
            if (row.isBlank() && row.number() != first) {
                emptyRows += head.isEmpty() ? 0 : 1;
                continue;
            }
            emptyRowsWithin = emptyRows;
            head.add(row);
            bytes += row.packedSize();
            headRunsOn = head.size() >= HEAD_ROWS || (bytes > HEAD_BYTES && head.size() > 2);
            row = new Row();
        }
        List<Row> data = head.subList(takeHeader(head, header), head.size());
        for (Row each : data) {
            profile(each);
            lastRow = each;
        }
        return data.size();
    }

    /** Returns the place of the first data row in the head. */
    private int takeHeader(List<Row> head, Header header) {
        if (header instanceof Header.At at) {
            if (head.isEmpty()
                    || head.get(0).number() != at.row()
                    || (head.get(0).isBlank() && !grid.conventions().verbatim())) {
                throw SluiceException.invalid(grid.place(at.row()) + " is empty, so it cannot be the header."
                                + (head.isEmpty() ? "" : " Rows are counted from 1, empty ones too."))
                        .in("header");
            }
            headerRow = head.get(0);
            return 1;
        }
        if (head.isEmpty()) {
            throw SluiceException.data("there is nothing in " + grid.name() + ", not even a header."
                    + (notes.isEmpty() ? "" : " Note: " + String.join(" ", notes)));
        }
        if (!(header instanceof Header.Find find)) {
            return 0;
        }
        HeaderFinder finder = new HeaderFinder(head);
        int index = finder.find();
        headerRow = head.get(index);
        String where = grid.rowWord() + " " + headerRow.number();
        if (index > 0) {
            notes.add("the header is taken from " + where + ", and what is above it is skipped, starting with "
                    + firstText(head.get(0)) + ". If that is wrong, set \"header\" to the header's row number.");
        }
        if (!find.certain() && finder.looksLikeData(index)) {
            notes.add(where + " is taken as the header, though it looks like data. If it is, set \"header\" to false.");
        }
        return index + 1;
    }

    private static String firstText(Row row) {
        return Values.shown(row.text(row.nextFilled(0)));
    }

    private void readRest(Grid.Cursor cursor, Progress progress) {
        Row row = new Row();
        while (cursor.next(row)) {
            if (row.isBlank()) {
                emptyRows++;
                progress.skip();
                continue;
            }
            emptyRowsWithin = emptyRows;
            profile(row);
            progress.add(1);
            Row spare = lastRow;
            lastRow = row;
            row = spare;
        }
    }

    private void profile(Row row) {
        int size = row.size();
        widen(size);
        for (int i = 0; i < size; i++) {
            profiles.get(i).add(row, i);
        }
    }

    private void widen(int size) {
        while (profiles.size() < size) {
            profiles.add(new ColumnProfile(shapes));
        }
    }

    /** Columns with neither a name nor a value are left out at both edges. */
    private Layout layout() {
        widen(headerRow.size());
        int left = 0;
        int right = profiles.size();
        while (left < right && isUnused(left)) {
            left++;
        }
        while (left < right && isUnused(right - 1)) {
            right--;
        }
        return new Layout(
                headerRow.number(),
                headerRow.texts(),
                left,
                right,
                grid.conventions().keepsEmptyRows());
    }

    private boolean isUnused(int index) {
        boolean writtenBlank = grid.conventions().verbatim() && headerRow.kind(index) == Row.Kind.QUOTED;
        return profiles.get(index).isEmpty() && headerRow.isBlank(index) && !writtenBlank;
    }

    private List<Found> columns(Layout layout, Declarations declarations) {
        Map<Integer, DeclaredType> declared = declarations.match(layout);
        List<Found> columns = new ArrayList<>();
        int index = layout.left();
        for (String name : layout.names()) {
            DeclaredType type = declared.get(index);
            String shown = type != null && grid.conventions().verbatim() ? type.column() : name;
            // That bare NULLs were written says nothing of the values that the file had before.
            boolean untyped = type == null || type.type().is(Type.Kind.NULL);
            columns.add(new Found(shown, index, profiles.get(index), untyped ? null : type));
            index++;
        }
        return columns;
    }

    private static Map<Integer, DeclaredType> byName(List<DeclaredType> types, Layout layout) {
        List<String> names = layout.names();
        Map<Integer, DeclaredType> declared = new HashMap<>();
        for (DeclaredType type : types) {
            String name = Names.find(names, Function.identity(), Layout.clean(type.column()))
                    .orElseThrow(() -> Table.noColumn(type.column(), names).in("types"));
            if (declared.put(layout.left() + names.indexOf(name), type) != null) {
                throw SluiceException.invalid("column " + Names.quoted(name) + " is given twice.")
                        .in("types");
            }
        }
        return declared;
    }

    private void noteLayout(Layout layout, List<Found> columns) {
        List<String> madeUp = columns.stream()
                .filter(column ->
                        !Names.same(Layout.clean(column.name()), Layout.clean(layout.headerCell(column.index()))))
                .map(Found::name)
                .toList();
        if (layout.headerRow() > 0 && !madeUp.isEmpty()) {
            String beyond = columns.stream()
                    .filter(column -> column.index() >= layout.header().size()
                            && !column.profile().isEmpty())
                    .findFirst()
                    .map(column -> " Some rows have more cells than the header, such as "
                            + column.profile().firstValue() + ".")
                    .orElse("");
            notes.add("columns with no header of their own are named " + Names.list(madeUp) + "." + beyond);
        }
        if (columns.size() == 1 && emptyRowsWithin > 0 && !layout.keepsEmptyRows()) {
            notes.add("empty " + grid.rowWord() + "s between the values are skipped, not read as NULL.");
        }
        if (!headRunsOn
                && !lastRow.isBlank()
                && !layout.keepsEmptyRows()
                && TOTAL.matcher(lastRow.text(lastRow.nextFilled(0)).strip()).matches()) {
            notes.add(grid.rowWord() + " " + lastRow.number() + " starts with " + firstText(lastRow)
                    + " and may be a total. It is read as data; filter it out if it is not.");
        }
    }
}
