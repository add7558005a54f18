package dev.sluice.connectors.file.csv;

import dev.sluice.connectors.file.cell.Conventions;
import dev.sluice.connectors.file.cell.Row;
import dev.sluice.connectors.file.table.Grid;
import dev.sluice.connectors.file.table.Header;
import dev.sluice.sql.SluiceException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/** CSV typed by hand into a flow. Lines are counted from the header. */
public final class InlineRows implements Grid {
    private final List<Row> rows = new ArrayList<>();
    private final char delimiter;

    /** Passes the text of each cell through {@code cell}, once. */
    public InlineRows(String text, UnaryOperator<String> cell) {
        String lines = text.strip();
        // Indentation may be tabs, so only the header is asked for the delimiter.
        String header = lines.lines().findFirst().orElse("");
        delimiter = CsvSyntax.of(header, null).delimiter();
        CsvSyntax syntax = new CsvSyntax(delimiter, false, true);
        String unindented = delimiter == '\t' ? lines.replaceAll("(?m)^" + indentOf(text), "") : lines;
        try (Cursor cursor = new CsvCursor(this, new StringReader(unindented), StandardCharsets.UTF_8, syntax)) {
            Row typed = new Row();
            while (cursor.next(typed)) {
                if (!typed.isBlankLine()) {
                    rows.add(substitute(typed, cell));
                }
            }
        }
        if (rows.isEmpty()) {
            throw SluiceException.invalid("there are no rows. Type a header line, then a line for each row.");
        }
    }

    /** The blanks before the header on its own line. */
    private static String indentOf(String text) {
        String before = text.substring(0, text.length() - text.stripLeading().length());
        return before.substring(Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1);
    }

    private static Row substitute(Row typed, UnaryOperator<String> cell) {
        Row row = new Row();
        row.begin(typed.number());
        for (int i = 0; i < typed.size(); i++) {
            String text = typed.kind(i) == Row.Kind.QUOTED
                    ? typed.text(i)
                    : typed.text(i).strip();
            row.add(cell.apply(text), typed.kind(i));
        }
        return row;
    }

    public Header header() {
        return new Header.At(rows.get(0).number());
    }

    @Override
    public String name() {
        return "the rows";
    }

    @Override
    public String rowWord() {
        return "line";
    }

    @Override
    public Conventions conventions() {
        return new Conventions(delimiter != ';', true, false);
    }

    @Override
    public List<String> notes() {
        return List.of();
    }

    @Override
    public Cursor open() {
        Iterator<Row> rest = rows.iterator();
        return new Cursor() {
            @Override
            public boolean next(Row row) {
                boolean more = rest.hasNext();
                if (more) {
                    row.copyFrom(rest.next());
                }
                return more;
            }

            @Override
            public void close() {}
        };
    }
}
