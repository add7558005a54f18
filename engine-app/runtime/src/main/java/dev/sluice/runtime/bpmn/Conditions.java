package dev.sluice.runtime.bpmn;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Expressions on arrows and loops. They can read values and compute with them, and can call nothing. */
public final class Conditions {
    /** Tells a step from a parameter of the same name. No name of a user's has this sign. */
    public static final String STEP = "$";

    private static final int LONGEST = 2000;
    private static final Pattern WRAPPED = Pattern.compile("[$#]\\{(.*)}", Pattern.DOTALL);
    private static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_]*";
    private static final Pattern TOKEN = Pattern.compile(
            "\\s*+(?:(?<name>sid-[0-9A-Fa-f-]+(?=\\.)|" + NAME + ")(?:\\.(?<property>" + NAME
                    + "))?|(?<value>[0-9]+(?:\\.[0-9]+)?|'[^'\\\\]*'|\"[^\"\\\\]*\")|(?<sign>==|!=|<=|>=|&&|\\|\\||[-+*/%<>!?:()]))");
    private static final Set<String> INFIX = Set.of("and", "or", "eq", "ne", "lt", "le", "gt", "ge", "div", "mod");
    private static final Set<String> PREFIX = Set.of("not", "empty", "!", "-", "(");
    private static final Set<String> CONSTANTS = Set.of("true", "false", "null");

    /** @param property what follows the dot, as in {@code load.rows} */
    public record Read(String name, @Nullable String property) {}

    private Conditions() {}

    /** What stands between the braces. */
    static String unwrap(String text) {
        Matcher wrapped = WRAPPED.matcher(text);
        if (!wrapped.matches()) {
            throw SluiceException.invalid("write it between ${ and }, such as ${load.rows > 0}.");
        }
        String expression = wrapped.group(1).strip();
        reads(expression);
        return expression;
    }

    /** The names that an expression reads. Fails unless it is values with operators between them. */
    public static List<Read> reads(String expression) {
        if (expression.length() > LONGEST) {
            throw SluiceException.invalid(
                    "it is longer than " + LONGEST + " characters. Split it over several gateways.");
        }
        List<Read> reads = new ArrayList<>();
        Matcher token = TOKEN.matcher(expression);
        boolean valueNext = true;
        int brackets = 0;
        int choices = 0;
        for (int at = 0; at < expression.length(); at = token.end()) {
            if (!token.region(at, expression.length()).lookingAt()) {
                throw unexpected(expression, at);
            }
            String text = token.group().strip();
            boolean isValue = token.group("sign") == null && !INFIX.contains(text) && !PREFIX.contains(text);
            boolean startsValue = isValue || (PREFIX.contains(text) && (valueNext || !text.equals("-")));
            brackets += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
            choices += text.equals("?") ? 1 : text.equals(":") ? -1 : 0;
            if (startsValue != valueNext || brackets < 0 || choices < 0) {
                throw unexpected(expression, at);
            }
            valueNext = !isValue && !text.equals(")");
            if (isValue && token.group("name") != null && !CONSTANTS.contains(text)) {
                reads.add(new Read(token.group("name"), token.group("property")));
            }
        }
        if (valueNext || brackets > 0 || choices > 0) {
            throw SluiceException.invalid("${" + expression + "} is not complete.");
        }
        return reads;
    }

    /** The expression with each name that it reads looked up in the root, a step's with {@link #STEP} in front. */
    public static String qualified(String expression, String root) {
        return TOKEN.matcher(expression).replaceAll(token -> {
            String text = token.group().strip();
            boolean read = token.group(1) != null
                    && !INFIX.contains(text)
                    && !PREFIX.contains(text)
                    && !CONSTANTS.contains(text);
            String step = token.group(2) == null ? "" : STEP;
            return Matcher.quoteReplacement(" "
                    + (read
                            ? root + "['" + step + token.group(1) + "']"
                                    + text.substring(token.group(1).length())
                            : text));
        });
    }

    private static SluiceException unexpected(String expression, int at) {
        return SluiceException.invalid(
                "${" + expression + "} cannot be read from "
                        + Values.shown(expression.substring(at).strip())
                        + " on. It can compare parameters, ID.rows and ID.failed with == != < > && || and !, and can call nothing.");
    }
}
