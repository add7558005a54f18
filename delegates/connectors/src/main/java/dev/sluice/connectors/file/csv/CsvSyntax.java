package dev.sluice.connectors.file.csv;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    private static final Pattern COMMA_NUMBER = Pattern.compile("[-+]?\\d[\\d\\h.']*+(,\\d++){1,6}(\\.\\d+)?");
    private static final Map<String, Character> NAMED =
            Map.of("tab", '\t', "\\t", '\t', "comma", ',', "semicolon", ';', "pipe", '|', "space", ' ');

    /** Finds from the start of the text what the setting leaves open. */
    static CsvSyntax of(String head, @Nullable String setting) {
        Matcher hint = HINT.matcher(head);
        boolean hinted = hint.lookingAt() && !hint.group(1).equals("\"");
        List<String> lines = lines(hinted ? head.substring(hint.end()) : head);
        char delimiter = setting != null && !setting.isEmpty()
                ? parse(setting)
                : hinted ? hint.group(1).charAt(0) : find(lines);
        return new CsvSyntax(delimiter, hinted, isPadded(lines, delimiter));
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

    /** The first lines that are not blank, with a letter in place of each quoted value, whatever the delimiter. */
    private static List<String> lines(String text) {
        StringBuilder bare = new StringBuilder();
        boolean cellStart = true;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '"' && cellStart) {
                at = closingQuote(text, at);
                c = 'q';
            }
            bare.append(c);
            cellStart = c == '\n' || c == '\r' || USUAL.indexOf(c) >= 0 || (cellStart && c == ' ');
        }
        return bare.toString()
                .lines()
                .filter(line -> !line.isBlank())
                .limit(ROWS_LOOKED_AT)
                .toList();
    }

    private static int closingQuote(String text, int opening) {
        int at = text.indexOf('"', opening + 1);
        while (at >= 0 && text.startsWith("\"", at + 1)) {
            at = text.indexOf('"', at + 2);
        }
        return at < 0 ? text.length() : at;
    }

    /** The delimiter that splits the longest run of lines, and into the same number of cells. */
    private static char find(List<String> lines) {
        char best = NONE;
        int bestScore = 0;
        for (int i = 0; i < USUAL.length(); i++) {
            char candidate = USUAL.charAt(i);
            int[] counts =
                    lines.stream().mapToInt(line -> count(line, candidate)).toArray();
            int score = score(counts, candidate == ',' ? proseAtTop(lines) : 0);
            if (score > bestScore && !isWithinValues(lines, counts, candidate)) {
                best = candidate;
                bestScore = score;
            }
        }
        return best;
    }

    private static int count(String line, char delimiter) {
        return (int) line.chars().filter(c -> c == delimiter).count();
    }

    private static int score(int[] counts, int from) {
        int best = 0;
        int run = 0;
        int commonest = 0;
        Map<Integer, Integer> seen = new HashMap<>();
        for (int i = from; i < counts.length; i++) {
            if (counts[i] == 0) {
                run = 0;
                commonest = 0;
                seen.clear();
            } else {
                run++;
                commonest = Math.max(commonest, seen.merge(counts[i], 1, Integer::sum));
                best = Math.max(best, run + commonest);
            }
        }
        return best;
    }

    /** Commas in a title or in "Sum, EUR" have a space after them. They are not counted if later ones have none. */
    private static int proseAtTop(List<String> lines) {
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).replace(", ", "").contains(",")) {
                return i;
            }
        }
        return 0;
    }

    /** Below a first line with no delimiter, it may just be in some values of a lone column, or a decimal comma. */
    private static boolean isWithinValues(List<String> lines, int[] counts, char candidate) {
        int first = 0;
        while (counts[first] == 0) {
            first++;
        }
        long split = Arrays.stream(counts).filter(count -> count > 0).count();
        return first > 0
                && ((split == 1 && counts[first] == 1)
                        || split * 2 <= counts.length - first
                        || (candidate == ','
                                && COMMA_NUMBER
                                        .matcher(lines.get(first).strip())
                                        .matches()));
    }

    private static boolean isPadded(List<String> lines, char delimiter) {
        List<String> split =
                lines.stream().filter(line -> line.indexOf(delimiter) >= 0).toList();
        Pattern tight = Pattern.compile(Pattern.quote(String.valueOf(delimiter)) + "[^ ]");
        Predicate<String> padded =
                line -> line.contains(delimiter + " ") && !tight.matcher(line).find();
        return delimiter != ' '
                && !split.isEmpty()
                && split.get(0).contains(delimiter + " ")
                && split.stream().filter(padded).count() * 2 > split.size();
    }
}
