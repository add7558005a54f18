package dev.sluice.sql;

import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The values behind {@code ${name}}, and the clock that expressions see.
 *
 * @param values Java values of the portable types, or lists of them
 * @param now fixed for a whole run, so that fusing steps cannot change it
 */
public record Parameters(Map<String, Object> values, ZoneId zone, Instant now) {
    /** A reference; with a second dollar sign in front it stands for itself. */
    public static final Pattern REFERENCE = Pattern.compile("(\\$?)\\$\\{\\s*([\\p{L}_][\\p{L}\\p{N}_]*)\\s*}");

    public static Parameters none(ZoneId zone) {
        return new Parameters(Map.of(), zone, Instant.now().truncatedTo(ChronoUnit.MICROS));
    }

    /** The names that a text refers to. */
    public static Set<String> mentionedIn(String text) {
        return REFERENCE
                .matcher(text)
                .results()
                .filter(match -> match.group(1).isEmpty())
                .map(match -> match.group(2))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public Parameters with(Map<String, Object> more) {
        Map<String, Object> all = new LinkedHashMap<>(values);
        all.putAll(more);
        return new Parameters(all, zone, now);
    }

    public Object value(String name) {
        Object value = given(name);
        if (value instanceof List) {
            throw SluiceException.invalid("${" + name + "} is a list. Loop over it with a multi-instance sub-process.");
        }
        return value;
    }

    /** A list of values; text is split at its commas. */
    public List<?> list(String name) {
        Object value = given(name);
        if (value instanceof List<?> list) {
            return list;
        }
        return Stream.of(Values.text(value, zone).split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private Object given(String name) {
        Object value = values.get(name);
        if (value == null) {
            throw SluiceException.invalid("no value for ${" + name + "}. Pass -p " + name
                    + "=VALUE, or give it one as a data object or under vars in sluice.yaml."
                    + Names.suggest(name, values.keySet(), "parameters"));
        }
        return value;
    }

    /** The text with each reference replaced by its value's text. */
    public String substitute(String text) {
        return substitute(text, UnaryOperator.identity());
    }

    /** The same, with each value passed through {@code escape}. */
    public String substitute(String text, UnaryOperator<String> escape) {
        return REFERENCE
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(1).isEmpty()
                                ? escape.apply(Values.text(value(match.group(2)), zone))
                                : match.group().substring(1)));
    }
}
