package dev.sluice.sql;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How names are matched, told apart and suggested. */
public final class Names {
    private static final Pattern BARE = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
    private static final int MOST_LISTED = 12;
    private static final int LONGEST_COMPARED = 300;

    private Names() {}

    /** The form in which two spellings of one name are equal. */
    public static String fold(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    public static boolean same(String a, String b) {
        return a.equals(b) || fold(a).equals(fold(b));
    }

    /** The item with exactly this name, or else the first with it in another letter case. */
    public static <T> Optional<T> find(Collection<T> items, Function<T, String> nameOf, String name) {
        for (T item : items) {
            if (nameOf.apply(item).equals(name)) {
                return Optional.of(item);
            }
        }
        String folded = fold(name);
        return items.stream()
                .filter(item -> fold(nameOf.apply(item)).equals(folded))
                .findFirst();
    }

    /**
     * The name itself or, when it is taken, the first free one of {@code name_2}, {@code name_3} and so on.
     *
     * @param taken folded names; the result is added
     */
    public static String claim(String name, Set<String> taken) {
        String free = name;
        for (int n = 2; !taken.add(fold(free)); n++) {
            free = name + "_" + n;
        }
        return free;
    }

    /** These names, ready for {@link #claim}. */
    public static Set<String> taken(Collection<String> names) {
        return names.stream().map(Names::fold).collect(Collectors.toCollection(HashSet::new));
    }

    public static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** The name with quotes only where it needs them. */
    public static String typed(String name) {
        return BARE.matcher(name).matches() ? name : quoted(name);
    }

    /**
     * The sentence that follows "no such name", with a leading space: the nearest known name, or else a list of them.
     *
     * @param plural what the known names are, such as "columns"
     */
    public static String suggest(String name, Collection<String> known, String plural) {
        String wanted = fold(name);
        String nearest = null;
        int least = Math.max(1, Math.min(3, (wanted.length() + 1) / 3)) + 1;
        for (String candidate : wanted.length() > LONGEST_COMPARED ? List.<String>of() : known) {
            int distance = distance(wanted, fold(candidate));
            if (distance < least && distance < wanted.length()) {
                least = distance;
                nearest = candidate;
            }
        }
        if (nearest != null) {
            return " Did you mean " + quoted(nearest) + "?";
        }
        return known.isEmpty() ? "" : " The " + plural + " are " + list(known) + ".";
    }

    /** The first few names, quoted. */
    public static String list(Collection<String> names) {
        String first = names.stream().limit(MOST_LISTED).map(Names::quoted).collect(joining(", "));
        return names.size() > MOST_LISTED ? first + " and " + (names.size() - MOST_LISTED) + " more" : first;
    }

    /** Edits from one text to the other, where swapping two neighbours is one edit. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
