package dev.sluice.connectors.file.cell;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date whose month is an English, German or Russian word, whole or cut short.
 *
 * @param rest what follows the date, such as a time
 */
record NamedDate(int day, int month, String year, String rest) {
    private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
    private static final String MONTH = "(?<month>\\p{L}{3,9})\\.?";
    private static final String YEAR = "(?<year>\\d{4}|\\d{2})(?:\\h?г(?:ода|\\.)?)?(?<rest>.*)";
    private static final List<Pattern> FORMS = List.of(
            Pattern.compile(DAY + "(?:\\.?\\h|[-./])" + MONTH + "(?:,?\\h|[-/])" + YEAR),
            Pattern.compile(MONTH + "\\h" + DAY + ",?\\h" + YEAR));

    /** Listed here since the JDK's locale data is slow to load and its abbreviations change between releases. */
    private static final List<String> MONTHS = List.of(
            " january januar jänner январь января",
            " february februar февраль февраля",
            " march märz maerz mrz марта",
            " april апрель апреля",
            " may mai май мая",
            " june juni июнь июня",
            " july juli июль июля",
            " august августа",
            " september сентябрь сентября",
            " october oktober октябрь октября",
            " november ноябрь ноября",
            " december dezember декабрь декабря");

    static @Nullable NamedDate parse(String text) {
        for (Pattern form : FORMS) {
            Matcher match = form.matcher(text);
            if (!match.matches()) {
                continue;
            }
            String word = " " + match.group("month").toLowerCase(Locale.ROOT);
            for (int i = 0; i < MONTHS.size(); i++) {
                if (MONTHS.get(i).contains(word)) {
                    int day = Integer.parseInt(match.group("day"));
                    return new NamedDate(day, i + 1, match.group("year"), match.group("rest"));
                }
            }
        }
        return null;
    }
}
