package dev.sluice.cli.output;

import java.util.Locale;

public final class Counts {
    private Counts() {}

    /** Such as "1 row" and "1,200 rows". */
    public static String of(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
