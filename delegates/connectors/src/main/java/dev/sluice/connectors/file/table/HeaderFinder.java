package dev.sluice.connectors.file.table;

import dev.sluice.connectors.file.cell.Row;
import dev.sluice.connectors.file.cell.Shape;
import java.util.List;
import java.util.regex.Pattern;

/** Tells the header from the titles and export details above it. */
final class HeaderFinder {
    private static final int ROWS_LOOKED_AT = 100;

    /** More rows of words than this above the first values are data themselves. */
    private static final int MOST_NOTE_ROWS = 8;

    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    /**
     * What one row looks like.
     *
     * @param values its cells that are numbers, dates and the like
     * @param periods those of them that could name a column: years and dates
     * @param caption it is a lone text at the left edge, a "Name:" with its value, or a # comment
     */
    private record Look(long number, int filled, int values, int periods, boolean caption) {}

    private final List<Look> rows;
    private final int widest;

    /** Takes the first rows that are not blank. */
    HeaderFinder(List<Row> head) {
        List<Row> first = head.subList(0, Math.min(head.size(), ROWS_LOOKED_AT));
        int left = first.stream().mapToInt(row -> row.nextFilled(0)).min().orElse(0);
        Shape.Finder shapes = new Shape.Finder();
        rows = first.stream().map(row -> look(row, left, shapes)).toList();
        widest = rows.stream().mapToInt(Look::filled).max().orElse(0);
    }

    private static Look look(Row row, int left, Shape.Finder shapes) {
        int filled = 0;
        int values = 0;
        int periods = 0;
        String last = "";
        for (int i = row.nextFilled(0); i >= 0; i = row.nextFilled(i + 1)) {
            Shape shape = shapes.of(row, i);
            last = row.text(i).strip();
            filled++;
            values += shape == Shape.TEXT ? 0 : 1;
            periods += shape == Shape.DATE || YEAR.matcher(last).matches() ? 1 : 0;
        }
        int start = row.nextFilled(0);
        String first = row.text(start).strip();
        boolean caption = (filled == 1 && start == left)
                || (filled == 2 && first.endsWith(":") && !last.endsWith(":"))
                || (filled <= 2 && first.startsWith("# "));
        return new Look(row.number(), filled, values, periods, caption);
    }

    /** The header's place among the rows given. */
    int find() {
        if (widest == 1) {
            return hasGapAfter(0)
                            && rows.size() > 2
                            && rows.get(1).values() == 0
                            && rows.get(2).values() > 0
                    ? 1
                    : 0;
        }
        if (!rows.get(0).caption() && rows.get(0).filled() >= usualWidth()) {
            return 0;
        }
        int top = belowDetails();
        int names = top;
        while (names < rows.size() && !isWide(rows.get(names))) {
            names++;
        }
        int data = names;
        while (data < rows.size() && !(isWide(rows.get(data)) && rows.get(data).values() > 0)) {
            data++;
        }
        if (names == rows.size()) {
            return top;
        }
        if (data == names) {
            Look row = rows.get(data);
            return data == top || (row.periods() == row.values() && !isLikeNext(data)) ? data : fullest(top, data);
        }
        return data == rows.size() || data - names > MOST_NOTE_ROWS ? names : fullest(names, data);
    }

    /** The first row after an empty one, if all above it is narrower: a block of details, then the table. */
    private int belowDetails() {
        int above = 0;
        for (int i = 0; i + 2 < rows.size() && above < widest; i++) {
            above = Math.max(above, rows.get(i).filled());
            Look next = rows.get(i + 1);
            if (hasGapAfter(i) && above <= 2 && next.filled() > above && next.values() == 0 && isWide(next)) {
                return i + 1;
            }
        }
        return 0;
    }

    private boolean hasGapAfter(int index) {
        return index + 1 < rows.size()
                && rows.get(index + 1).number() > rows.get(index).number() + 1;
    }

    private int usualWidth() {
        int[] widths = rows.stream().mapToInt(Look::filled).sorted().toArray();
        return widths[Math.min(widths.length * 3 / 4, Math.max(0, widths.length - (widths.length > 2 ? 2 : 1)))];
    }

    private boolean isWide(Look row) {
        return !row.caption() && row.filled() * 2 >= widest + (row.values() > 0 ? 1 : 0);
    }

    private int fullest(int from, int to) {
        int best = from;
        for (int i = from + 1; i < to; i++) {
            int lead = rows.get(i).filled() - rows.get(best).filled();
            // Of several titles, the last is nearest to being a header.
            if (lead > 0 || (lead == 0 && rows.get(best).caption())) {
                best = i;
            }
        }
        return best;
    }

    private boolean isLikeNext(int index) {
        Look row = rows.get(index);
        return index + 1 < rows.size()
                && rows.get(index + 1).values() == row.values()
                && rows.get(index + 1).periods() == row.periods();
    }

    /** Whether the row holds values where names are expected. */
    boolean looksLikeData(int index) {
        Look row = rows.get(index);
        return row.values() > row.periods() || row.values() == row.filled() || (row.values() > 0 && isLikeNext(index));
    }
}
