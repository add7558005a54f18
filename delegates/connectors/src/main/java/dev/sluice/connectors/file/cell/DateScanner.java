package dev.sluice.connectors.file.cell;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import org.jspecify.annotations.Nullable;

/** Takes a cell apart as a date, a time or both. The fields describe the last cell that was one. */
public final class DateScanner {
    /** A two-digit year is taken as one of the hundred years from this one. */
    static final int FIRST_SHORT_YEAR = 1950;

    static final long MICROS_PER_SECOND = 1_000_000;

    private static final int LONGEST = 64;

    public enum Order {
        /** The spelling leaves no doubt: the year is first, or the month has a name. */
        FIXED,
        DAY_FIRST,
        MONTH_FIRST,
        /** Either of the first two numbers could be the month. */
        OPEN
    }

    boolean hasDate;
    boolean hasTime;
    boolean hasOffset;
    boolean shortYear;

    /** The year has a sign, as ISO 8601 writes those outside 0 to 9999. */
    boolean signedYear;

    Order order = Order.FIXED;

    /** Between the numbers of the date; a space when the month has a name. */
    char separator;

    long microOfDay;
    int offsetSeconds;

    private int year;

    /** Month and day when the order is fixed, else the two numbers as written. */
    private int first;

    private int second;
    boolean padded;
    private boolean halfDay;
    private boolean isoTime;

    private byte[] bytes = {};
    private int at;
    private int end;

    /** The digits in the last number read. */
    private int width;

    boolean scan(Cell cell) {
        start(cell.bytes, cell.from, cell.to);
        hasDate = false;
        hasTime = false;
        hasOffset = false;
        shortYear = false;
        halfDay = false;
        isoTime = false;
        microOfDay = 0;
        order = Order.FIXED;
        if (cell.length() > LONGEST) {
            return false;
        }
        boolean before = take('-');
        signedYear = before || take('+');
        int lead = number();
        if (!signedYear && width > 0 && width <= 2 && peek() == ':') {
            at = cell.from;
            return time() && at == end;
        }
        hasDate = true;
        if (!numericDate(before ? -lead : lead) && !namedDate(cell)) {
            return false;
        }
        return at == end || (timeSeparator() && time() && offset() && at == end);
    }

    private void start(byte[] text, int from, int to) {
        bytes = text;
        at = from;
        end = to;
    }

    private boolean numericDate(int lead) {
        int leadWidth = width;
        separator = peek();
        if (leadWidth == 0 || !(take('-') || take('.') || take('/'))) {
            return false;
        }
        int middle = number();
        int middleWidth = width;
        if (middleWidth == 0 || middleWidth > 2 || !take(separator)) {
            return false;
        }
        int last = number();
        if (signedYear ? leadWidth >= 4 && leadWidth <= 5 : leadWidth == 4) {
            year = lead;
            first = middle;
            second = last;
            padded = middleWidth == 2 && width == 2;
            // 2024.1.2 is as likely a version.
            return width <= 2 && (padded || separator != '.') && exists(first, second);
        }
        first = lead;
        second = middle;
        padded = leadWidth == 2 && middleWidth == 2;
        if (signedYear || leadWidth > 2 || !year(last, width) || (shortYear && !padded && separator == '.')) {
            return false;
        }
        boolean dayFirst = exists(second, first);
        boolean monthFirst = exists(first, second);
        order = dayFirst == monthFirst ? Order.OPEN : dayFirst ? Order.DAY_FIRST : Order.MONTH_FIRST;
        return dayFirst || monthFirst;
    }

    private boolean namedDate(Cell cell) {
        NamedDate date = NamedDate.parse(cell.text());
        if (date == null) {
            return false;
        }
        byte[] rest = date.rest().getBytes(StandardCharsets.UTF_8);
        start(rest, 0, rest.length);
        order = Order.FIXED;
        separator = ' ';
        first = date.month();
        second = date.day();
        return year(Integer.parseInt(date.year()), date.year().length()) && exists(first, second);
    }

    private boolean year(int written, int digits) {
        shortYear = digits == 2;
        year = shortYear ? FIRST_SHORT_YEAR + Math.floorMod(written - FIRST_SHORT_YEAR, 100) : written;
        return shortYear || digits == 4;
    }

    private boolean exists(int month, int day) {
        return month >= 1
                && month <= 12
                && day >= 1
                && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
    }

    private boolean timeSeparator() {
        isoTime = take('T');
        return isoTime || (take(',') ? spaces() : spaces() || take('_'));
    }

    private boolean time() {
        int hour = number();
        if (width == 0 || width > 2 || !take(':')) {
            return false;
        }
        int minute = sixtieths();
        boolean hasSeconds = take(':');
        int seconds = hasSeconds ? sixtieths() : 0;
        long micros = hasSeconds && (take('.') || take(',')) ? fraction() : 0;
        int before = at;
        spaces();
        int half = peek() | 0x20;
        halfDay = (half == 'a' || half == 'p') && at + 1 < end && (bytes[at + 1] | 0x20) == 'm';
        at = halfDay ? at + 2 : before;
        if (minute < 0 || seconds < 0 || micros < 0 || hour > (halfDay ? 12 : 23)) {
            return false;
        }
        hour = halfDay ? hour % 12 + (half == 'p' ? 12 : 0) : hour;
        microOfDay = (hour * 3600L + minute * 60L + seconds) * MICROS_PER_SECOND + micros;
        hasTime = true;
        return true;
    }

    /** Microseconds, or -1 where a digit would be lost. */
    private long fraction() {
        int start = at;
        long micros = 0;
        for (long unit = MICROS_PER_SECOND / 10; isDigit(); unit /= 10) {
            int digit = bytes[at++] - '0';
            if (unit == 0 && digit != 0) {
                return -1;
            }
            micros += digit * unit;
        }
        return at == start ? -1 : micros;
    }

    private boolean offset() {
        offsetSeconds = 0;
        hasOffset = at < end;
        spaces();
        if (!hasOffset || take('Z') || ((word("UTC") || word("GMT")) && at == end)) {
            return true;
        }
        boolean west = take('-');
        if (!west && !take('+')) {
            return false;
        }
        int lead = number();
        if (width != 2 && width != 4) {
            return false;
        }
        boolean joined = width == 4;
        int minutes = joined ? lead % 100 : take(':') ? sixtieths() : 0;
        int seconds = take(':') ? sixtieths() : 0;
        int size = (joined ? lead / 100 : lead) * 3600 + minutes * 60 + seconds;
        offsetSeconds = west ? -size : size;
        return minutes >= 0 && minutes < 60 && seconds >= 0 && size <= 18 * 3600;
    }

    private int sixtieths() {
        int value = number();
        return width == 2 && value < 60 ? value : -1;
    }

    private int number() {
        int start = at;
        int value = 0;
        while (isDigit() && at - start < 9) {
            value = value * 10 + bytes[at++] - '0';
        }
        width = at - start;
        return value;
    }

    private boolean isDigit() {
        return at < end && bytes[at] >= '0' && bytes[at] <= '9';
    }

    private char peek() {
        return at < end ? (char) bytes[at] : 0;
    }

    private boolean take(char wanted) {
        boolean found = at < end && bytes[at] == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private boolean word(String wanted) {
        int start = at;
        for (int i = 0; i < wanted.length(); i++) {
            if (!take(wanted.charAt(i))) {
                at = start;
                return false;
            }
        }
        return true;
    }

    private boolean spaces() {
        int start = at;
        at = Blanks.skip(bytes, at, end);
        return at > start;
    }

    /** Whether it is a different date depending on the order of day and month. */
    boolean isAmbiguous() {
        return order == Order.OPEN && first != second;
    }

    /** In 15-10-17 even the year could be at either end. */
    boolean isYearInDoubt() {
        return shortYear && separator == '-';
    }

    /** The date, read in the given order where the value leaves that open. */
    int epochDay(Order assumed) {
        boolean dayFirst = (order == Order.OPEN ? assumed : order) == Order.DAY_FIRST;
        return (int) LocalDate.of(year, dayFirst ? second : first, dayFirst ? first : second)
                .toEpochDay();
    }

    /** How this value is spelled, or null if with words. */
    @Nullable
    DateSpelling spelling() {
        return separator == ' ' || halfDay
                ? null
                : new DateSpelling(order == Order.FIXED, true, separator, padded, shortYear, hasTime && !isoTime);
    }
}
