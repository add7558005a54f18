package dev.sluice.sql.function;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * A regular expression, respelled with only what PostgreSQL's engine and RE2 read alike.
 *
 * @param groups how many capture
 */
record Regex(String pattern, int groups) {
    private static final int MOST_REPEATS = 255;

    /** Each engine has its own idea of a letter, so these are spelled out: Latin, Greek and Cyrillic. */
    private static final Map<Character, String> CLASSES =
            Map.of('d', "0-9", 's', " \\t\\n\\r\\f\u00a0", 'w', "0-9A-Za-z_À-ÖØ-öø-ɏΆΈ-ϿЀ-ԯ");

    private static final Pattern REPEATS = Pattern.compile("\\{([0-9]{1,9})(?:,([0-9]{0,9}))?}");

    static Regex of(String text) {
        try {
            int groups = Pattern.compile(text).matcher("").groupCount();
            return new Regex(respelled(text), groups);
        } catch (PatternSyntaxException e) {
            throw SluiceException.invalid(
                    Values.shown(text) + " is not a regular expression: " + Names.fold(e.getDescription()) + ".");
        }
    }

    /** Text that matches itself. */
    static String quoted(String text) {
        return text.replaceAll("[\\\\.\\[\\]{}()*+?^$|]", "\\\\$0");
    }

    private static String respelled(String text) {
        StringBuilder out = new StringBuilder();
        boolean inClass = false;
        boolean repeated = false;
        int at = 0;
        while (at < text.length()) {
            char c = text.charAt(at++);
            boolean repeats = !inClass && "*+?{".indexOf(c) >= 0;
            if (repeats && repeated) {
                throw refused(text, "a lazy or possessive repeat");
            } else if (c == '\\') {
                out.append(escape(text, text.charAt(at++), inClass));
            } else if (inClass && (c == '[' || text.startsWith("&&", at - 1))) {
                throw refused(text, "a class inside a class");
            } else if (!inClass && text.startsWith("(?", at - 1)) {
                if (!text.startsWith("?:", at)) {
                    throw refused(text, "a flag, a look-around or a named group");
                }
                out.append("(?:");
                at += 2;
            } else {
                Matcher bounds = REPEATS.matcher(text).region(at - 1, text.length());
                if (repeats
                        && bounds.lookingAt()
                        && Stream.of(bounds.group(1), bounds.group(2))
                                .anyMatch(n -> n != null && !n.isEmpty() && Integer.parseInt(n) > MOST_REPEATS)) {
                    throw refused(text, "more than " + MOST_REPEATS + " repeats");
                }
                int end = (repeats && c == '{') ? text.indexOf('}', at) + 1 : at;
                out.append(text, at - 1, end);
                at = end;
                inClass = c == '[' || (inClass && c != ']');
            }
            repeated = repeats;
        }
        return out.toString();
    }

    private static String escape(String text, char c, boolean inClass) {
        String members = CLASSES.get(Character.toLowerCase(c));
        boolean negated = Character.isUpperCase(c);
        if (members != null && !(inClass && negated)) {
            return inClass ? members : (negated ? "[^" : "[") + members + "]";
        } else if ("tnr".indexOf(c) >= 0 || (c < 128 && !Character.isLetterOrDigit(c))) {
            return "\\" + c;
        }
        throw refused(text, "\\" + c + (inClass ? " in a class" : ""));
    }

    private static SluiceException refused(String text, String what) {
        return SluiceException.invalid("the pattern " + Values.shown(text) + " has " + what
                + ", which the databases do not read alike. Write it without.");
    }
}
