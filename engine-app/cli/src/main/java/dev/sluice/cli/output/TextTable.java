package dev.sluice.cli.output;

import dev.sluice.sql.Column;
import dev.sluice.sql.Values;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Aligned columns for people. The first rows decide the widths, and later ones are streamed. */
final class TextTable implements TablePrinter {
    private static final int ROWS_MEASURED = 1000;
    private static final int WIDEST_PADDED = 60;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final List<Column> columns;
    private final boolean data;
    private final ZoneId zone;
    private final PrintWriter out;
    private final List<List<String>> held = new ArrayList<>();
    private final int[] widths;
    private boolean started;
    private long printed;

    TextTable(List<Column> columns, boolean data, ZoneId zone, PrintWriter out) {
        this.columns = columns;
        this.data = data;
        this.zone = zone;
        this.out = out;
        this.widths = new int[columns.size()];
    }

    /** A control character in a user's text must not move the cursor or break the row. */
    static String visible(String text) {
        return CONTROL.matcher(text).replaceAll(match -> switch (match.group()) {
            case "\n" -> "\\\\n";
            case "\r" -> "\\\\r";
            case "\t" -> "\\\\t";
            default -> "\\\\u" + HexFormat.of().toHexDigits(match.group().charAt(0));
        });
    }

    @Override
    public void row(List<@Nullable Object> values) {
        String none = data ? "NULL" : "";
        held.add(values.stream()
                .map(value -> value == null ? none : visible(Values.text(value, zone)))
                .toList());
        printed++;
        if (started || held.size() == ROWS_MEASURED) {
            release();
        }
    }

    @Override
    public void finish(long total) {
        release();
        if (data) {
            out.println("(" + (total == printed ? "" : "first " + printed + " of ") + Counts.of(total, "row") + ")");
        }
    }

    private void release() {
        if (!started) {
            started = true;
            List<List<String>> head = new ArrayList<>(List.of(
                    Column.names(columns).stream().map(TextTable::visible).toList()));
            if (data) {
                head.add(
                        columns.stream().map(column -> column.type().toString()).toList());
            }
            Stream.concat(head.stream(), held.stream()).forEach(this::measure);
            head.add(IntStream.of(widths).mapToObj("-"::repeat).toList());
            head.forEach(this::line);
        }
        held.forEach(this::line);
        held.clear();
    }

    private void measure(List<String> cells) {
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.min(WIDEST_PADDED, Math.max(widths[i], width(cells.get(i))));
        }
    }

    private void line(List<String> cells) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - width(cells.get(i))));
            line.append(columns.get(i).type().isNumber() ? padding + cells.get(i) : cells.get(i) + padding)
                    .append("  ");
        }
        out.println(line.toString().stripTrailing());
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
