package dev.sluice.cli.output;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.runtime.Run;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import dev.sluice.steps.Findings;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints what a view or a check saw. */
final class FindingsText {
    private static final int TOP_SHOWN = 3;
    private static final int ROWS_SHOWN = 3;
    private static final List<Column> PROFILE = Stream.of(
                    "column", "empty", "distinct", "min", "max", "avg", "length", "commonest")
            .map(name -> new Column(name, (name.equals("empty") || name.equals("distinct")) ? Type.INTEGER : Type.TEXT))
            .toList();

    private FindingsText() {}

    static void print(Run.Step step, ZoneId zone, PrintWriter out) {
        List<Findings.Profile> profile = step.profile();
        if (profile != null && !profile.isEmpty()) {
            out.println("\nStep " + Names.quoted(step.name()) + " saw "
                    + Counts.of(profile.get(0).rows(), "row") + ":");
            Format.TABLE.print(
                    PROFILE, profile.stream().map(column -> row(column, zone)).toList(), zone, out);
        }
        for (Findings.Check check : Objects.requireNonNullElse(step.checks(), List.<Findings.Check>of())) {
            if (check.failed() > 0) {
                out.println("\nStep " + Names.quoted(step.name()) + ": " + TextTable.visible(check.rule())
                        + (check.sample().isEmpty()
                                ? " does not hold."
                                : " fails on " + Counts.of(check.failed(), "row") + ", such as:"));
            }
            if (!check.sample().isEmpty()) {
                List<Column> columns = check.sample().get(0).keySet().stream()
                        .map(name -> new Column(name, Type.TEXT))
                        .toList();
                Format.TABLE.print(
                        columns,
                        check.sample().stream()
                                .limit(ROWS_SHOWN)
                                .<List<@Nullable Object>>map(row -> new ArrayList<>(row.values()))
                                .toList(),
                        zone,
                        out);
            }
        }
    }

    private static List<@Nullable Object> row(Findings.Profile column, ZoneId zone) {
        String top = column.top().stream()
                .limit(TOP_SHOWN)
                .map(each -> Values.text(requireNonNull(each.value()), zone) + " (" + each.count() + ")")
                .collect(joining(", "));
        Object mean = column.avg() instanceof BigDecimal exact ? exact.round(MathContext.DECIMAL32) : column.avg();
        String length = column.minLength() == null ? null : column.minLength() + " to " + column.maxLength();
        return Arrays.asList(
                column.column(), column.empty(), column.distinct(), column.min(), column.max(), mean, length, top);
    }
}
