package dev.sluice.cli.output;

import dev.sluice.runtime.Problem;
import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import java.io.PrintWriter;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints the problems of flows. */
public final class ProblemText {
    private static final int CONTEXT = 50;
    private static final List<Column> COLUMNS = List.of(
            new Column("file", Type.TEXT),
            new Column("line", Type.INTEGER),
            new Column("step", Type.TEXT),
            new Column("setting", Type.TEXT),
            new Column("position", Type.TEXT),
            new Column("message", Type.TEXT),
            new Column("blocking", Type.BOOLEAN));

    private ProblemText() {}

    public static void print(List<Problem> problems, Format format, PrintWriter out) {
        switch (format) {
            case TABLE -> problems.forEach(problem -> out.println(of(problem)));
            case JSON -> Json.print(Map.of("items", problems), ZoneOffset.UTC, out);
            case CSV ->
                format.print(COLUMNS, problems.stream().map(ProblemText::row).toList(), ZoneOffset.UTC, out);
        }
    }

    public static String of(Problem problem) {
        return (problem.blocking() ? "" : "Warning: ")
                + TextTable.visible(problem.toString())
                + (problem.position() == null ? "" : pointer(problem.position()));
    }

    /** Two more lines: the place in its text, and a mark under it. */
    public static String pointer(Problem.Position position) {
        int[] text = position.text()
                .codePoints()
                .map(c -> Character.isISOControl(c) ? ' ' : c)
                .toArray();
        int at = position.column() - 1;
        int from = Math.max(0, at - CONTEXT);
        String label = "    " + position.line() + ":" + position.column() + "  " + (from > 0 ? "…" : "");
        int to = Math.min(text.length, at + CONTEXT);
        return "\n" + label + new String(text, from, to - from) + (to < text.length ? "…" : "") + "\n"
                + " ".repeat(label.length() + at - from) + "^";
    }

    private static List<@Nullable Object> row(Problem problem) {
        Problem.Position position = problem.position();
        return Arrays.asList(
                problem.file(),
                problem.line(),
                problem.step(),
                problem.setting(),
                position == null ? null : position.line() + ":" + position.column(),
                problem.message(),
                problem.blocking());
    }
}
