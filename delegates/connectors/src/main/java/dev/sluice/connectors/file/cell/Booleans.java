package dev.sluice.connectors.file.cell;

import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The words for true and false. */
final class Booleans {
    private static final Set<String> TRUE = Set.of("true", "wahr", "истина");
    private static final Set<String> FALSE = Set.of("false", "falsch", "ложь");
    private static final Set<String> YES = Set.of("1", "t", "y", "yes", "j", "ja", "да");
    private static final Set<String> NO = Set.of("0", "f", "n", "no", "nein", "нет");
    private static final int LONGEST_BYTES = 12;

    private Booleans() {}

    /** Only what a spreadsheet writes for a truth value: "no" may as well be Norway. */
    static boolean isCertain(Cell cell) {
        String word = word(cell);
        return TRUE.contains(word) || FALSE.contains(word);
    }

    static @Nullable Boolean parse(Cell cell) {
        String word = word(cell);
        if (TRUE.contains(word) || YES.contains(word)) {
            return true;
        }
        return (FALSE.contains(word) || NO.contains(word)) ? false : null;
    }

    private static String word(Cell cell) {
        return cell.length() > LONGEST_BYTES ? "" : cell.text().toLowerCase(Locale.ROOT);
    }
}
