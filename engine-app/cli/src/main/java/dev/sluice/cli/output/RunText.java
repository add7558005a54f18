package dev.sluice.cli.output;

import dev.sluice.runtime.Run;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import dev.sluice.steps.Location;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints runs. */
public final class RunText {
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final List<Column> STEP_COLUMNS = List.of(
            text("step"),
            text("type"),
            text("status"),
            new Column("rows", Type.INTEGER),
            new Column("seconds", Type.DOUBLE),
            text("note"));
    private static final List<Column> RUN_COLUMNS = List.of(
            text("run"),
            text("flow"),
            new Column("version", Type.INTEGER),
            text("status"),
            text("started"),
            text("by"),
            new Column("seconds", Type.DOUBLE));

    private RunText() {}

    private static Column text(String name) {
        return new Column(name, Type.TEXT);
    }

    /** A line for each step. */
    public static void print(Run run, Format format, ZoneId zone, PrintWriter out) {
        if (format == Format.JSON) {
            Json.print(run, zone, out);
            return;
        }
        if (format == Format.TABLE) {
            BigDecimal seconds = seconds(run.startedAt(), run.endedAt());
            out.println("Run " + run.id() + " of " + run.flow() + ", version " + run.version() + ": " + run.status()
                    + (seconds == null ? "" : " in " + seconds + " s") + "\n");
        }
        Map<String, String> names = new HashMap<>();
        run.steps().forEach(step -> names.put(step.id(), step.name()));
        format.print(
                STEP_COLUMNS, run.steps().stream().map(step -> row(step, names)).toList(), zone, out);
        if (format == Format.TABLE) {
            run.steps().forEach(step -> FindingsText.print(step, zone, out));
        }
    }

    public static void printInFull(Run run, Format format, ZoneId zone, PrintWriter out) {
        print(run, format, zone, out);
        if (format != Format.TABLE) {
            return;
        }
        out.println("\nStarted by " + run.startedBy() + " at "
                + CLOCK.format(run.startedAt().atZone(zone)) + " " + zone + ", from " + run.file());
        run.parameters()
                .forEach((name, value) ->
                        out.println("  " + name + " = " + TextTable.visible(Values.text(value, zone))));
        Optional.ofNullable(run.error()).ifPresent(error -> out.println("\n" + error));
        for (Run.Step step : run.steps()) {
            List<String> parts = new ArrayList<>();
            step.notes().forEach(note -> parts.add("Note: " + note));
            step.tries().stream()
                    .filter(attempt -> attempt.attempt() < step.attempts())
                    .forEach(attempt -> parts.add("Attempt " + attempt.attempt() + " failed: " + attempt.error()));
            Optional.ofNullable(step.error()).ifPresent(error -> parts.add("Error: " + error));
            Optional.ofNullable(step.sql()).ifPresent(sql -> parts.add(sql + ";"));
            if (!parts.isEmpty()) {
                out.println("\n-- Step " + Names.quoted(step.name()));
                parts.forEach(out::println);
            }
        }
    }

    public static void printList(List<Run> runs, Format format, ZoneId zone, PrintWriter out) {
        if (format == Format.JSON) {
            List<Map<String, @Nullable Object>> items =
                    runs.stream().map(Json::members).toList();
            items.forEach(item -> item.remove("steps"));
            Json.print(Map.of("items", items), zone, out);
            return;
        }
        Function<Run, List<@Nullable Object>> row = run -> Arrays.asList(
                run.id(),
                run.flow(),
                run.version(),
                run.status(),
                CLOCK.format(run.startedAt().atZone(zone)),
                run.startedBy(),
                seconds(run.startedAt(), run.endedAt()));
        format.print(RUN_COLUMNS, runs.stream().map(row).toList(), zone, out);
    }

    private static List<@Nullable Object> row(Run.Step step, Map<String, String> names) {
        List<String> notes = new ArrayList<>();
        if (step.fusedInto() != null) {
            notes.add("fused into " + Names.quoted(names.getOrDefault(step.fusedInto(), step.fusedInto())));
        }
        Location wrote = step.wrote();
        if (wrote != null && wrote.name() != null) {
            notes.add(wrote.name() + (wrote.connection() == null ? "" : " on " + wrote.connection()));
        }
        if (step.attempts() > 1) {
            notes.add(Counts.of(step.attempts(), "attempt"));
        }
        return Arrays.asList(
                step.name(),
                step.type(),
                step.status(),
                step.rows(),
                seconds(step.startedAt(), step.endedAt()),
                notes.isEmpty() ? null : String.join(", ", notes));
    }

    private static @Nullable BigDecimal seconds(Instant from, @Nullable Instant to) {
        return to == null
                ? null
                : BigDecimal.valueOf(Duration.between(from, to).toMillis(), 3).setScale(2, RoundingMode.HALF_UP);
    }
}
