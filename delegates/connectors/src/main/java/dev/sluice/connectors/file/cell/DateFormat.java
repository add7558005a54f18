package dev.sluice.connectors.file.cell;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A date pattern from the "types" setting. It is strict: 30 February is not moved to a day that exists. */
final class DateFormat {
    private static final List<Locale> LANGUAGES = List.of(Locale.ENGLISH, Locale.GERMAN, Locale.forLanguageTag("ru"));

    final String pattern;
    private final List<DateTimeFormatter> formatters;

    DateFormat(String pattern) {
        this.pattern = pattern;
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        try {
            builder.appendPattern(pattern);
        } catch (IllegalArgumentException e) {
            throw SluiceException.invalid("the format " + Values.shown(pattern) + " is not valid (" + e.getMessage()
                            + "). Write it in Java's pattern letters, like 'dd.MM.yyyy HH:mm'.")
                    .in("types");
        }
        if (pattern.contains("y")) {
            builder.parseDefaulting(ChronoField.ERA, 1);
        }
        if (pattern.contains("M") && !pattern.contains("d") && !pattern.contains("D")) {
            builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
        }
        boolean words = pattern.contains("MMM") || pattern.contains("LLL") || pattern.contains("E");
        this.formatters = (words ? LANGUAGES : LANGUAGES.subList(0, 1))
                .stream()
                        .map(language -> builder.toFormatter(language).withResolverStyle(ResolverStyle.STRICT))
                        .toList();
    }

    @Nullable
    TemporalAccessor parse(String text) {
        for (DateTimeFormatter formatter : formatters) {
            try {
                TemporalAccessor parsed = formatter.parse(text);
                // "hh" with no AM or PM leaves the time unresolved, and it would be lost.
                boolean partOfTime =
                        parsed.isSupported(ChronoField.HOUR_OF_AMPM) || parsed.isSupported(ChronoField.MINUTE_OF_HOUR);
                return partOfTime && !parsed.isSupported(ChronoField.NANO_OF_DAY) ? null : parsed;
            } catch (DateTimeException e) {
                // The next language may know the word.
            }
        }
        return null;
    }
}
