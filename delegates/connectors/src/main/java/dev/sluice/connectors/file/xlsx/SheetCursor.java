package dev.sluice.connectors.file.xlsx;

import dev.sluice.connectors.file.cell.Row;
import dev.sluice.connectors.file.table.Grid;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over the XML of a sheet. It closes the archive. */
final class SheetCursor implements Grid.Cursor {
    private final Archive archive;
    private final Grid grid;
    private final boolean from1904;
    private final List<CellFormat> formats;
    private final List<byte[]> strings;
    private final Xml xml;
    private final StringBuilder value = new StringBuilder();
    private final StringBuilder formula = new StringBuilder();
    private long number;

    SheetCursor(Archive archive, Grid grid, String sheet) {
        this.archive = archive;
        this.grid = grid;
        Workbook workbook = new Workbook(archive);
        this.from1904 = workbook.from1904;
        this.formats = workbook.formats();
        this.strings = workbook.strings();
        this.xml = archive.read(workbook.tab(sheet).part());
    }

    @Override
    public boolean next(Row row) {
        try {
            while (xml.nextWithin(0)) {
                // Drawings anchored further down in the part have elements named "row" too.
                if (xml.depth() == 3 && xml.is("row")) {
                    readRow(row);
                    return true;
                }
            }
            return false;
        } catch (Row.TooLarge e) {
            throw SluiceException.data(grid.place(number) + ": " + e.getMessage() + ", which is the limit.");
        } catch (NumberFormatException e) {
            throw archive.damaged(
                    "row " + number + " has a cell that cannot be read, near " + Values.shown(value.toString()), e);
        }
    }

    private void readRow(Row row) {
        String stated = xml.attribute("r");
        long previous = number;
        number = stated == null ? number + 1 : Long.parseLong(stated);
        if (number <= previous) {
            throw archive.damaged("row " + number + " comes after row " + previous, null);
        }
        row.begin(number);
        int column = -1;
        for (int depth = xml.depth(); xml.nextWithin(depth); ) {
            if (xml.is("c")) {
                String reference = xml.attribute("r");
                column = reference == null ? column + 1 : column(reference);
                readCell(row, column);
            }
        }
    }

    private static int column(String reference) {
        int column = 0;
        for (int i = 0; i < reference.length() && i < 4 && reference.charAt(i) >= 'A'; i++) {
            column = column * 26 + (reference.charAt(i) & 0x1F);
        }
        return column - 1;
    }

    private void readCell(Row row, int column) {
        String type = xml.attribute("t", "n");
        String style = xml.attribute("s");
        boolean computed = false;
        boolean stored = false;
        value.setLength(0);
        formula.setLength(0);
        for (int depth = xml.depth(); xml.nextWithin(depth); ) {
            if (xml.is("v")) {
                stored = true;
                xml.appendText(value);
            } else if (xml.is("is")) {
                stored = true;
                value.setLength(0);
                xml.appendRuns(value);
            } else if (xml.is("f")) {
                computed = true;
                xml.appendText(formula);
            }
        }
        // Only a formula that gives text can have given nothing.
        boolean uncomputed = computed && value.isEmpty() && !(stored && type.endsWith("tr"));
        if (value.isEmpty() && !uncomputed) {
            return;
        }
        if (column < row.size()) {
            throw archive.damaged("the cells of row " + number + " are out of order", null);
        }
        row.skipTo(column);
        if (uncomputed) {
            row.add("=" + formula, Row.Kind.BROKEN);
        } else {
            add(row, type, style);
        }
    }

    private void add(Row row, String type, @Nullable String style) {
        switch (type) {
            case "s" -> {
                int index = Integer.parseInt(value.toString().strip());
                if (index < 0 || index >= strings.size()) {
                    throw archive.damaged("row " + number + " refers to a text that it does not hold", null);
                }
                row.add(strings.get(index), Row.Kind.PLAIN);
            }
            case "str", "inlineStr" -> row.add(CellText.unescape(value), Row.Kind.PLAIN);
            case "b" -> row.add(String.valueOf(value.charAt(0) == '1' || value.charAt(0) == 't'), Row.Kind.TYPED);
            case "e" -> row.add(value.toString(), Row.Kind.BROKEN);
            case "d" -> row.add(value.toString().replaceFirst("^T|(T00:00:00(\\.0+)?)?Z?$", ""), Row.Kind.TYPED);
            default -> addNumber(row, style == null ? 0 : Integer.parseInt(style));
        }
    }

    private void addNumber(Row row, int style) {
        CellFormat format = style >= 0 && style < formats.size() ? formats.get(style) : CellFormat.GENERAL;
        String stored = value.toString().strip();
        try {
            row.add(stored.isEmpty() ? "" : CellText.number(stored, format, from1904), Row.Kind.TYPED);
        } catch (NumberFormatException e) {
            // Some exporters store NaN or a word in a number cell.
            row.add(stored, Row.Kind.PLAIN);
        }
    }

    @Override
    public void close() {
        archive.close();
    }
}
