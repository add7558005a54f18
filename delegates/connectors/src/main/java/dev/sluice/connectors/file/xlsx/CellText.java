package dev.sluice.connectors.file.xlsx;

import dev.sluice.connectors.file.xlsx.CellFormat.Meaning;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells what a workbook stores as the ISO text that the typing of all formats reads. */
final class CellText {
    private static final int SHOWN_DIGITS = 15;
    private static final MathContext AS_SHOWN = new MathContext(SHOWN_DIGITS, RoundingMode.HALF_UP);
    private static final int LONGEST_PLAIN = 38;
    private static final int LONGEST_STORED = 400;
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final long DAY_ZERO_1900 = LocalDate.of(1899, 12, 30).toEpochDay();
    private static final long DAY_ZERO_1904 = LocalDate.of(1904, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    /** Excel counts a 29 February 1900 that never was. */
    private static final int FALSE_LEAP_DAY = 60;

    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private CellText() {}

    /** Undoes the escapes for characters that XML cannot hold, such as _x000D_. */
    static String unescape(StringBuilder text) {
        return text.indexOf("_x") < 0
                ? text.toString()
                : ESCAPE.matcher(text)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(escape.group(1), 16))));
    }

    /** Throws NumberFormatException if the stored text is not a number. */
    static String number(String stored, CellFormat format, boolean from1904) {
        if (stored.length() > LONGEST_STORED) {
            throw new NumberFormatException();
        }
        if (format.meaning() == Meaning.NUMBER) {
            return pad(isAsShown(stored) ? stored : asShown(stored), format);
        }
        double days = Double.parseDouble(stored);
        long zero = from1904 ? DAY_ZERO_1904 : DAY_ZERO_1900;
        if (!(Math.abs(days) < LAST_DAY - zero + 1) || (days < 0 && format.meaning() != Meaning.DATE)) {
            return asShown(stored);
        }
        // A double holds a date to some microseconds; Excel itself goes no finer than milliseconds.
        long millis = Math.round(days * MILLIS_PER_DAY);
        long day = Math.floorDiv(millis, MILLIS_PER_DAY);
        boolean noDay = day == 0 && (format.meaning() == Meaning.TIME || !from1904);
        if (noDay || format.meaning() == Meaning.DURATION) {
            return time(millis);
        }
        boolean early = !from1904 && day > 0 && day < FALSE_LEAP_DAY;
        String date = !from1904 && day == FALSE_LEAP_DAY
                ? "1900-02-29"
                : LocalDate.ofEpochDay(zero + day + (early ? 1 : 0)).toString();
        long ofDay = Math.floorMod(millis, MILLIS_PER_DAY);
        return ofDay == 0 ? date : date + 'T' + time(ofDay);
    }

    private static String time(long millis) {
        long seconds = millis / 1000;
        String clock = digits(seconds / 3600, 2) + ':' + digits(seconds / 60 % 60, 2) + ':' + digits(seconds % 60, 2);
        return millis % 1000 == 0 ? clock : clock + '.' + digits(millis % 1000, 3);
    }

    private static String digits(long number, int width) {
        String text = Long.toString(number);
        return "0".repeat(Math.max(0, width - text.length())) + text;
    }

    /** Most numbers are stored short and plain, and need no arithmetic. */
    private static boolean isAsShown(String stored) {
        int length = stored.length();
        int start = stored.charAt(0) == '-' ? 1 : 0;
        int point = stored.indexOf('.');
        if (length > SHOWN_DIGITS || length == start || point == start || point == length - 1) {
            return false;
        }
        for (int i = start; i < length; i++) {
            char c = stored.charAt(i);
            if ((c < '0' || c > '9') && i != point) {
                return false;
            }
        }
        boolean zeroFirst = stored.charAt(start) == '0' && length > 1 && point != start + 1;
        return !zeroFirst && (point < 0 || stored.charAt(length - 1) != '0');
    }

    private static String asShown(String stored) {
        BigDecimal value = new BigDecimal(stored, AS_SHOWN).stripTrailingZeros();
        return Math.abs((long) value.scale()) > LONGEST_PLAIN ? value.toString() : value.toPlainString();
    }

    /** Adds the zeros that the format shows. Digits that it hides are kept. */
    private static String pad(String number, CellFormat format) {
        if ((format.decimals() == 0 && format.width() == 0) || number.indexOf('E') >= 0) {
            return number;
        }
        int point = number.indexOf('.');
        if (format.width() > 0) {
            boolean code = point < 0 && !number.startsWith("-");
            return code ? "0".repeat(Math.max(0, format.width() - number.length())) + number : number;
        }
        int missing = format.decimals() - (point < 0 ? 0 : number.length() - point - 1);
        return missing <= 0 ? number : number + (point < 0 ? "." : "") + "0".repeat(missing);
    }
}
