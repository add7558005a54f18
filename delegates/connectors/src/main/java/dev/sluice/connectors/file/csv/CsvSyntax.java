package dev.sluice.connectors.file.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the cells of a CSV text are separated.
 *
 * @param hinted the first line is Excel's {@code sep=;}
 * @param padded a space follows each separator, and is no part of the value
 */
record CsvSyntax(char delimiter, boolean hinted, boolean padded) {
    /** The delimiter of a lone column, whose values may hold commas. It is not a character. */
    static final char NONE = '\uFFFF';

    /** On a tie the earlier wins: commas are the likeliest to be part of values. */
    static final String USUAL = "\t;|,";

    private static final int ROWS_LOOKED_AT = 200;
    private static final Pattern HINT = Pattern.compile("(?i)\"?sep=(.)\"?[,;\\t]*\\R");
    private static final Pattern COMMA_NUMBER = Pattern.compile("[-+]?\\d[\\d\\h.']*(,\\d+)+(\\.\\d+)?");
    private static final Map<String, Character> NAMED =
            Map.of("tab", '\t', "\\t", '\t', "comma", ',', "semicolon", ';', "pipe", '|', "space", ' ');

    /** Finds from the start of the text what the setting leaves open. */
    static CsvSyntax of(String head, @Nullable String setting) {
        Matcher hint = HINT.matcher(head);
        boolean hinted = hint.lookingAt() && !hint.group(1).equals("\"");
        String text = hinted ? head.substring(hint.end()) : head;
        char delimiter = setting != null && !setting.isEmpty()
                ? parse(setting)
                : hinted ? hint.group(1).charAt(0) : find(text);
        return new CsvSyntax(delimiter, hinted, isPadded(text, delimiter));
    }

    private static char parse(String setting) {
        String text = setting.length() == 1 ? setting : setting.strip().replaceFirst("^(['\"])(.+)\\1$", "$2");
        Character named = NAMED.get(Names.fold(text));
        if (named != null) {
            return named;
        }
        if (text.length() != 1 || "\"\r\n".contains(text)) {
            throw SluiceException.invalid(Values.shown(setting)
                            + " cannot separate cells. Give one character other than a quote, or tab or space.")
                    .in("delimiter");
        }
        return text.charAt(0);
    }

    /** The delimiter that splits the most rows, and into the same number of cells. */
    private static char find(String text) {
        char best = NONE;
        long bestScore = 0;
        for (int i = 0; i < USUAL.length(); i++) {
            char candidate = USUAL.charAt(i);
            List<List<String>> rows = text.indexOf(candidate) < 0 ? List.of() : split(text, candidate, '"');
            Map<Integer, Long> widths = rows.stream()
                    .map(List::size)
                    .filter(width -> width > 1)
                    .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
            long split = widths.values().stream().mapToLong(Long::longValue).sum();
            long score = split + widths.values().stream().max(Long::compare).orElse(0L);
            if (score > bestScore && !isWithinValues(rows, split, candidate)) {
                best = candidate;
                bestScore = score;
            }
        }
        return best;
    }

    /** Below a first line with no delimiter, it may just be in some values of a lone column, or a decimal comma. */
    private static boolean isWithinValues(List<List<String>> rows, long split, char candidate) {
        int first = 0;
        while (rows.get(first).size() == 1) {
            first++;
        }
        if (first == 0) {
            return false;
        }
        String line = String.join(String.valueOf(candidate), rows.get(first)).strip();
        boolean lastLineOnly = split == 1 && rows.get(first).size() == 2;
        return lastLineOnly
                || split * 2 <= rows.size() - first
                || COMMA_NUMBER.matcher(line).matches();
    }

    private static boolean isPadded(String text, char delimiter) {
        if (delimiter == ' ' || !text.contains(delimiter + " ")) {
            return false;
        }
        // Quotes are left in the cells, since a space inside them is part of the value.
        List<List<String>> rows = split(text, delimiter, NONE).stream()
                .filter(row -> row.size() > 1)
                .toList();
        long padded = rows.stream()
                .filter(row -> row.stream().skip(1).allMatch(cell -> cell.isEmpty() || cell.startsWith(" ")))
                .filter(row -> row.stream().skip(1).anyMatch(cell -> !cell.isEmpty()))
                .count();
        return !rows.isEmpty()
                && rows.get(0).stream().skip(1).anyMatch(cell -> cell.startsWith(" "))
                && padded * 2 > rows.size();
    }

    /** The first rows that are not blank lines, read forgivingly: faults are reported by the real pass. */
    private static List<List<String>> split(String text, char delimiter, char quote) {
        List<List<String>> rows = new ArrayList<>();
        if (delimiter == quote) {
            return rows;
        }
        Iterator<CsvRecord> records = CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quote)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .allowExtraCharsAfterClosingQuote(true)
                .ofCsvRecord(text)
                .iterator();
        try {
            while (rows.size() < ROWS_LOOKED_AT && records.hasNext()) {
                List<String> cells = records.next().getFields();
                if (cells.size() > 1 || !cells.get(0).isBlank()) {
                    rows.add(cells);
                }
            }
        } catch (CsvParseException tooManyCells) {
            rows.add(List.of("", ""));
        }
        return rows;
    }
}
