package dev.sluice.connectors.file.cell;

import java.time.LocalDate;

/**
 * How a column spells its dates in numbers.
 *
 * @param dayFirst where the year is not first
 * @param spaceBeforeTime in place of ISO's T
 */
public record DateSpelling(
        boolean yearFirst,
        boolean dayFirst,
        char separator,
        boolean padded,
        boolean shortYear,
        boolean spaceBeforeTime) {
    public static final DateSpelling ISO = new DateSpelling(true, true, '-', true, false, false);

    DateSpelling withDayFirst(boolean value) {
        return new DateSpelling(yearFirst, value, separator, padded, shortYear, spaceBeforeTime);
    }

    /** In Java's pattern letters. */
    public String pattern() {
        String day = padded ? "dd" : "d";
        String month = padded ? "MM" : "M";
        String year = shortYear ? "yy" : "yyyy";
        String between = String.valueOf(separator);
        return yearFirst
                ? String.join(between, year, month, day)
                : String.join(between, dayFirst ? day : month, dayFirst ? month : day, year);
    }

    /** Whether the date would read back as itself. */
    public boolean canSpell(LocalDate date) {
        int first = shortYear ? DateScanner.FIRST_SHORT_YEAR : 1;
        return date.getYear() >= first && date.getYear() <= (shortYear ? first + 99 : 9999);
    }
}
