package dev.sluice.sql.function;

import static java.util.stream.Collectors.joining;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A format in Java's pattern letters, as far as it is digits and fixed text.
 *
 * @param parts in the order written
 */
record DatePattern(List<Part> parts) {
    private static final Pattern PIECE = Pattern.compile("([A-Za-z])\\1*|'((?:[^']|'')*)'|[^A-Za-z']");
    private static final Map<Character, String> FIELDS = Map.of(
            'y',
            "year",
            'u',
            "year",
            'M',
            "month",
            'd',
            "day",
            'H',
            "hour",
            'm',
            "minute",
            's',
            "second",
            'S',
            "fraction");

    /**
     * @param field a unit, "fraction", or empty for fixed text
     * @param text the fixed text, or the letters
     */
    record Part(String field, String text) {
        int width() {
            return (field.equals("year") && text.length() != 2) ? 4 : text.length();
        }
    }

    static DatePattern of(String format) {
        List<Part> parts = new ArrayList<>();
        Matcher piece = PIECE.matcher(format);
        for (int at = 0; at < format.length(); at = piece.end()) {
            if (!piece.region(at, format.length()).lookingAt()) {
                throw SluiceException.invalid(
                        "the format " + Values.shown(format) + " has a quote that is never closed.");
            }
            parts.add(part(piece, format));
        }
        return new DatePattern(parts);
    }

    private static Part part(Matcher piece, String format) {
        String text = piece.group();
        if (piece.group(1) == null) {
            return new Part(
                    "",
                    piece.group(2) == null
                            ? text
                            : piece.group(2).isEmpty() ? "'" : piece.group(2).replace("''", "'"));
        }
        String field = FIELDS.get(text.charAt(0));
        if (field == null || text.length() > (field.equals("year") ? 4 : field.equals("fraction") ? 6 : 2)) {
            throw SluiceException.invalid(
                    "the format " + Values.shown(format) + " has " + text
                            + ". Write it with yyyy, yy, MM, M, dd, d, HH, H, mm, ss and S, and put other letters in single quotes.");
        }
        return new Part(field, text);
    }

    /** The fields, which are also the groups of {@link #regex}. */
    List<Part> fields() {
        return parts.stream().filter(part -> !part.field().isEmpty()).toList();
    }

    String regex() {
        return parts.stream()
                .map(part -> part.field().isEmpty()
                        ? Regex.quoted(part.text())
                        : "([0-9]{" + ((part.width() == 1 && !part.field().equals("fraction")) ? "1,2" : part.width())
                                + "})")
                .collect(joining("", "^ *", " *$"));
    }
}
