package dev.sluice.connectors.file.table;

import dev.sluice.connectors.file.cell.Row;
import dev.sluice.sql.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Where a table lies in its grid.
 *
 * @param headerRow 0 where there is no header
 * @param header its cells as written
 * @param left the index of the first column
 * @param right the index after the last column
 */
public record Layout(long headerRow, List<String> header, int left, int right, boolean keepsEmptyRows) {
    private static final Pattern EDGES =
            Pattern.compile("^[\\h\\v\\uFEFF\\u200B]++|(?<![\\h\\v\\uFEFF\\u200B])[\\h\\v\\uFEFF\\u200B]++$");
    private static final Pattern LINE_BREAK = Pattern.compile("(?<![\\h\\v])\\h*+\\v[\\h\\v]*+|[\\u00A0\\u202F]");

    /** A header cell as one would type it: not padded, on one line, with ordinary spaces. */
    public static String clean(String cell) {
        return LINE_BREAK.matcher(EDGES.matcher(cell).replaceAll("")).replaceAll(" ");
    }

    public String headerCell(int index) {
        return index < header.size() ? header.get(index) : "";
    }

    /** Names unique ignoring case. Those in the header are given out first, so that no made-up one takes their place. */
    public List<String> names() {
        List<String> names = new ArrayList<>();
        List<Integer> unnamed = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (int i = left; i < right; i++) {
            String name = clean(headerCell(i));
            if (name.isEmpty() || !taken.add(Names.fold(name))) {
                unnamed.add(names.size());
            }
            names.add(name);
        }
        for (int i : unnamed) {
            names.set(i, Names.claim(names.get(i).isEmpty() ? "column_" + (i + 1) : names.get(i), taken));
        }
        return names;
    }

    /** Whether a row below the header is spacing and not data. In a lone column, an empty line can be a NULL. */
    boolean isSpacing(Row row) {
        return keepsEmptyRows ? right - left > 1 && row.isBlankLine() : row.isBlank();
    }

    /** A filled cell outside the columns, or -1. */
    int strayCell(Row row) {
        int first = left == 0 ? -1 : row.nextFilled(0);
        return first >= 0 && first < left ? first : row.nextFilled(right);
    }
}
