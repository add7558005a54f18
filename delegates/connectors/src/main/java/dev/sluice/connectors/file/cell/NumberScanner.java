package dev.sluice.connectors.file.cell;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Takes a cell apart as a number in any common spelling. The fields describe the last cell that was one. */
final class NumberScanner {
    static final char NONE = 0;
    static final int LONG_DIGITS = 18;

    /** Above PostgreSQL's longest numeric; parsing takes quadratic time. */
    private static final int LONGEST = 150_000;

    /** The decimal mark that this value proves, by using it or by grouping thousands with the other. */
    char mark;

    /** The separator of a value like 1,234, which may be either. It is a decimal mark until {@link #settle}. */
    char open;

    boolean grouped;

    /** It has a leading zero or a plus sign, or looks like 12E3: more likely a code than an amount. */
    boolean code;

    boolean negative;
    boolean scientific;

    /** The value is its digits divided by ten to this power, which an exponent can make negative. */
    int scale;

    int digits;

    private long unscaled;
    private byte[] bytes = {};
    private int from;
    private int to;

    static char other(char mark) {
        return mark == '.' ? ',' : '.';
    }

    boolean scan(Cell cell) {
        byte[] b = cell.bytes;
        int at = cell.from;
        int end = cell.to;
        boolean plus = false;
        boolean ledger = false;
        negative = false;
        if (b[at] < '0') {
            int sign = minus(b, at, end);
            ledger = b[at] == '(' && b[end - 1] == ')';
            plus = b[at] == '+';
            negative = sign > 0 || ledger;
            at += ledger || plus ? 1 : sign;
            end -= ledger ? 1 : 0;
        } else if (b[end - 1] == '-') {
            ledger = true;
            negative = true;
            end--;
        }
        bytes = b;
        from = at;
        long value = 0;
        int count = 0;
        int run = 0;
        int firstRun = 0;
        int separators = 0;
        char first = NONE;
        char last = NONE;
        while (at < end) {
            int digit = b[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
                run++;
                at++;
                continue;
            }
            boolean point = b[at] == '.' || b[at] == ',';
            int length = point ? 1 : groupSeparator(b, at, end);
            if (length == 0) {
                break;
            }
            char separator = point ? (char) b[at] : ' ';
            if (separators++ == 0) {
                first = separator;
                firstRun = run;
            } else if (run != 3 || last != first) {
                return false;
            }
            last = separator;
            count += run;
            run = 0;
            at += length;
        }
        to = at;
        unscaled = value;
        digits = count + run;
        scientific = at < end;
        if (run == 0 || digits > LONGEST || !separate(separators, first, firstRun, last, run)) {
            return false;
        }
        boolean fraction = scale > 0;
        code = (b[from] == '0' && (separators == 0 ? run : firstRun) > 1) || (plus && !fraction);
        if (cell.kind == Row.Kind.TYPED) {
            mark = NONE;
            open = NONE;
        }
        // Brackets and a trailing minus are a ledger's only around money: (1) is a footnote.
        return (fraction || !ledger) && (!scientific || exponent(at, end, fraction));
    }

    private boolean separate(int separators, char first, int firstRun, char last, int lastRun) {
        mark = NONE;
        open = NONE;
        grouped = false;
        scale = 0;
        if (separators == 0) {
            return true;
        }
        boolean mayGroup = firstRun >= 1 && firstRun <= 3 && bytes[from] != '0' && !scientific;
        if (separators == 1 && last != ' ') {
            scale = lastRun;
            if (mayGroup && lastRun == 3) {
                open = last;
            } else {
                mark = last;
            }
            return true;
        }
        grouped = true;
        if (last == first) {
            mark = last == ' ' ? NONE : other(last);
            return mayGroup && lastRun == 3;
        }
        mark = last;
        scale = lastRun;
        return mayGroup && last != ' ';
    }

    private boolean exponent(int start, int end, boolean fraction) {
        int at = start + 1;
        if ((bytes[start] | 0x20) != 'e' || at == end) {
            return false;
        }
        boolean down = bytes[at] == '-';
        boolean signed = down || bytes[at] == '+';
        at += signed ? 1 : 0;
        if (at == end || end - at > 3) {
            return false;
        }
        int power = 0;
        for (; at < end; at++) {
            if (bytes[at] < '0' || bytes[at] > '9') {
                return false;
            }
            power = power * 10 + bytes[at] - '0';
        }
        scale += down ? power : -power;
        code |= !signed && !fraction;
        return true;
    }

    private static int minus(byte[] b, int at, int end) {
        return b[at] == '-' ? 1 : isSymbol(b, at, end, 0x88, 0x92) ? 3 : 0;
    }

    /** The length of a space or of a straight or curly apostrophe. */
    private static int groupSeparator(byte[] b, int at, int end) {
        return b[at] == '\'' ? 1 : isSymbol(b, at, end, 0x80, 0x99) ? 3 : Blanks.space(b, at, end);
    }

    private static boolean isSymbol(byte[] b, int at, int end, int second, int third) {
        return b[at] == (byte) 0xE2 && at + 2 < end && b[at + 1] == (byte) second && b[at + 2] == (byte) third;
    }

    /** Reads an open separator as thousands unless it is this decimal mark. */
    void settle(char decimalMark) {
        if (open != NONE && open != decimalMark) {
            scale = 0;
        }
    }

    /** Whether {@link #unscaled} and {@link #scale} give the value. */
    boolean isCompact() {
        return digits <= LONG_DIGITS && scale >= 0 && scale <= LONG_DIGITS;
    }

    long unscaled() {
        return negative ? -unscaled : unscaled;
    }

    BigDecimal value() {
        if (digits <= LONG_DIGITS) {
            return BigDecimal.valueOf(unscaled(), scale);
        }
        StringBuilder text = new StringBuilder(negative ? "-" : "");
        for (int at = from; at < to; at++) {
            if (bytes[at] >= '0' && bytes[at] <= '9') {
                text.append((char) bytes[at]);
            }
        }
        return new BigDecimal(new BigInteger(text.toString()), scale);
    }

    /** Whether it could be a network address, like 192.168.100.200. */
    boolean isLikeAddress() {
        if (!grouped || mark != ',' || scale != 0 || negative || digits < 10 || digits > 12) {
            return false;
        }
        for (long rest = unscaled; rest > 0; rest /= 1000) {
            if (rest % 1000 > 255 || (rest > 1000 && rest % 1000 < 100)) {
                return false;
            }
        }
        return true;
    }

    /** The digits from the first that is not zero. */
    int significantDigits() {
        int zeros = 0;
        for (int at = from; at < to && (bytes[at] < '1' || bytes[at] > '9'); at++) {
            zeros += bytes[at] == '0' ? 1 : 0;
        }
        return digits - zeros;
    }

    /** Whether the part before the point is too long for a 64-bit integer. */
    boolean isBeyondLong() {
        int whole = significantDigits() - scale;
        return whole > LONG_DIGITS + 1
                || (whole > LONG_DIGITS && value().toBigInteger().bitLength() >= Long.SIZE);
    }
}
