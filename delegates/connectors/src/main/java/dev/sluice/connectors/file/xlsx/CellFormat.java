package dev.sluice.connectors.file.xlsx;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a number format says about the meaning of a number.
 *
 * @param decimals the digits that it always shows after the point, as money has
 * @param width the digits to which it pads with zeros, as a code has
 */
record CellFormat(Meaning meaning, int decimals, int width) {
    static final CellFormat GENERAL = new CellFormat(Meaning.NUMBER, 0, 0);

    private static final int LONGEST = 255;
    private static final int MOST_DECIMALS = 6;
    private static final Pattern LITERALS =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|standard");
    private static final Pattern DECIMALS = Pattern.compile("\\.(0+)");

    enum Meaning {
        NUMBER,
        DATE,
        TIME,
        /** Hours that may run past a day. */
        DURATION
    }

    static CellFormat builtIn(String id) {
        int number = id.matches("\\d{1,3}") ? Integer.parseInt(id) : 0;
        return of(
                switch (number) {
                    case 2, 4, 7, 8, 39, 40, 43, 44 -> "0.00";
                    case 14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58 -> "d";
                    case 18, 19, 20, 21, 32, 33, 45, 47 -> "h";
                    case 46 -> "[h]";
                    default -> "";
                });
    }

    static CellFormat of(String code) {
        String lower = code.substring(0, Math.min(code.length(), LONGEST)).toLowerCase(Locale.ROOT);
        String bare = LITERALS.matcher(lower).replaceAll("").split(";", -1)[0];
        if (bare.contains("[")) {
            return new CellFormat(Meaning.DURATION, 0, 0);
        }
        boolean time = bare.contains("h") || bare.contains("s");
        boolean date = bare.contains("d") || bare.contains("y") || (bare.contains("m") && !time);
        // A unit left unquoted, as in "0.00 m", does not make a date.
        if ((date || time) && !bare.replaceAll("s\\.0+", "s").matches(".*[0#].*")) {
            return new CellFormat(date ? Meaning.DATE : Meaning.TIME, 0, 0);
        }
        Matcher decimals = DECIMALS.matcher(bare);
        boolean fixed = !bare.contains("%") && !bare.contains("e") && decimals.find();
        return new CellFormat(
                Meaning.NUMBER,
                fixed ? Math.min(decimals.group(1).length(), MOST_DECIMALS) : 0,
                lower.matches("00+") ? lower.length() : 0);
    }
}
