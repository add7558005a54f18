package dev.sluice.sql.function;

import static dev.sluice.sql.dialect.Dialects.CLICKHOUSE;
import static dev.sluice.sql.dialect.Dialects.DUCKDB;
import static dev.sluice.sql.dialect.Dialects.POSTGRESQL;
import static dev.sluice.sql.function.Operand.ANY;
import static dev.sluice.sql.function.Operand.INTEGER;
import static dev.sluice.sql.function.Operand.PRINTABLE;
import static dev.sluice.sql.function.Operand.TEXT;
import static dev.sluice.sql.function.SqlFunction.named;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.tree.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Regular expressions, hashes and JSON. */
final class PatternFunctions {
    private static final Pattern PATH_STEP =
            Pattern.compile("\\.\"([^\"\\\\]+)\"|\\.([\\p{L}\\p{N}_]+)|\\[([0-9]{1,9})]");

    private PatternFunctions() {}

    static List<SqlFunction> all() {
        return List.of(
                named("regexp_like", "regexp_matches")
                        .takes(TEXT, TEXT)
                        .means(use -> withPattern(use, regex(use)).typed(Type.BOOLEAN))
                        .on(DUCKDB, "regexp_matches({0}, {1}, 's')")
                        .on(POSTGRESQL, "({0} ~ {1})")
                        .on(CLICKHOUSE, "match({0}, {1})")
                        .is("Whether the pattern matches somewhere.")
                        .example("regexp_like('Größe', '^\\w+$')", "true"),
                named("regexp_extract", "regexp_substr")
                        .takes(TEXT, TEXT, INTEGER)
                        .lastOptional()
                        .means(PatternFunctions::extracted)
                        .on(
                                DUCKDB,
                                "case when regexp_matches({0}, {1}, 's') then coalesce(regexp_extract({0}, {1}, {2}, 's'), '') end")
                        .on(
                                POSTGRESQL,
                                "case when {0} ~ {1} then coalesce((regexp_match({0}, '(' || {1} || ')'))[{2} + 1], '') end")
                        .on(CLICKHOUSE, "if(match({0}, {1}), regexpExtract({0}, {1}, {2}), null)")
                        .is("The first match, or one of its groups; NULL where there is no match.")
                        .example("regexp_extract('дом 12к3', '(\\d+)к(\\d+)', 2)", "3")
                        .example("regexp_extract('дом', '\\d+')", null),
                named("regexp_replace")
                        .takes(TEXT, TEXT, TEXT)
                        .means(PatternFunctions::replaced)
                        .on(DUCKDB, "regexp_replace({0}, {1}, {2}, 'gs')")
                        .on(POSTGRESQL, "regexp_replace({0}, {1}, {2}, 'g')")
                        .on(CLICKHOUSE, "replaceRegexpAll({0}, {1}, {2})")
                        .is("With every match replaced. `\\1` stands for a group.")
                        .example("regexp_replace('a1b2', '([0-9])', '<\\1>')", "a<1>b<2>"),
                named("digits")
                        .takes(PRINTABLE)
                        .means(use -> use.call("regexp_like", use.operand(0), Expr.Literal.of("^[0-9]+$")))
                        .is("Whether it is digits and nothing else.")
                        .example("digits('007')", "true"),
                named("md5")
                        .takes(PRINTABLE)
                        .on(CLICKHOUSE, "lower(hex(MD5({0})))")
                        .is("The MD5 of the text's UTF-8, in hex.")
                        .example("md5('я')", "a633a29cfa00fef6480f997f4fc6d337"),
                named("sha256")
                        .takes(PRINTABLE)
                        .on(POSTGRESQL, "encode(sha256(convert_to({0}, 'UTF8')), 'hex')")
                        .on(CLICKHOUSE, "lower(hex(SHA256({0})))")
                        .is("The same with SHA-256.")
                        .example("left(sha256('я'), 16)", "9b21f5cf014c9efb"),
                named("json_value")
                        .takes(ANY, TEXT)
                        .means(PatternFunctions::jsonValue)
                        .canFail()
                        .on(
                                DUCKDB,
                                "case json_type({0}, {1}) when 'OBJECT' then null when 'ARRAY' then null"
                                        + " when 'DOUBLE' then regexp_replace(json_extract_string({0}, {1}), '[.]0$', '') else json_extract_string({0}, {1}) end")
                        .on(POSTGRESQL, (call, dialect) -> postgresJson(steps(call)))
                        .on(CLICKHOUSE, (call, dialect) -> clickHouseJson(steps(call), dialect))
                        .is(
                                "The text, number or boolean at a path of JSON, as text; else NULL. A fraction has a double's digits.")
                        .example("json_value('{\"a\": [1, {\"б\": \"x\"}]}', '$.a[1].б')", "x")
                        .example("json_value('{\"a\": 1.50}', '$.a')", "1.5")
                        .example("json_value('{\"a\": {}}', '$.a')", null));
    }

    private static Regex regex(Use use) {
        return Regex.of((String) use.constant(1, "pattern"));
    }

    private static Use withPattern(Use use, Regex regex, Expr... rest) {
        return use.with(Stream.concat(Stream.of(use.operand(0), Expr.Literal.of(regex.pattern())), Stream.of(rest))
                .toList());
    }

    private static Expr extracted(Use use) {
        Regex regex = regex(use);
        long group = use.operands().size() > 2 ? (Long) use.constant(2, "group") : 0;
        requireGroup(regex, group);
        return withPattern(use, regex, Expr.Literal.of(group)).typed(Type.TEXT);
    }

    private static Expr replaced(Use use) {
        Regex regex = regex(use);
        if (Pattern.compile(regex.pattern())
                        .matcher("\uffff")
                        .results()
                        .anyMatch(match -> match.group().isEmpty())
                && !regex.pattern().matches("\\^[^|]*")) {
            throw SluiceException.invalid(
                    "this pattern can match empty text, where the databases replace differently. Use + in place of *.");
        }
        String replacement = Pattern.compile("\\\\([1-9]?)")
                .matcher((String) use.constant(2, "replacement"))
                .replaceAll(match -> {
                    requireGroup(regex, match.group(1).isEmpty() ? 0 : Long.parseLong(match.group(1)));
                    return Matcher.quoteReplacement(match.group(1).isEmpty() ? "\\\\" : match.group());
                });
        return withPattern(use, regex, Expr.Literal.of(replacement)).typed(Type.TEXT);
    }

    private static void requireGroup(Regex regex, long group) {
        if (group < 0 || group > Math.min(regex.groups(), 9)) {
            throw SluiceException.invalid("the pattern has no group " + group + ". Its groups count from 1, up to 9.");
        }
    }

    /** The operands are the document, the whole path, and then each step of the path. */
    private static Expr jsonValue(Use use) {
        String path = (String) use.constant(1, "path");
        List<Expr> steps = new ArrayList<>();
        StringBuilder quoted = new StringBuilder("$");
        Matcher step = PATH_STEP.matcher(path);
        for (int at = 1; at < path.length() || steps.isEmpty(); at = step.end()) {
            if (!path.startsWith("$") || !step.region(at, path.length()).lookingAt()) {
                throw SluiceException.invalid(Values.shown(path) + " is not a path like $.items[0].\"unit price\".");
            }
            String key = step.group(1) != null ? step.group(1) : step.group(2);
            steps.add(Expr.Literal.of(key != null ? key : (Object) Long.valueOf(step.group(3))));
            quoted.append(key != null ? ".\"" + key + "\"" : step.group());
        }
        return use.with(Stream.concat(
                                Stream.of(use.cast(use.operand(0), Type.TEXT), Expr.Literal.of(quoted.toString())),
                                steps.stream())
                        .toList())
                .typed(Type.TEXT);
    }

    /** The placeholder of each step, and whether it is a position in an array. */
    private static Map<String, Boolean> steps(Expr.Call call) {
        Map<String, Boolean> steps = new LinkedHashMap<>();
        IntStream.range(2, call.operands().size())
                .forEach(i -> steps.put("{" + i + "}", call.operand(i).type().isNumber()));
        return steps;
    }

    private static String postgresJson(Map<String, Boolean> steps) {
        String node = "(cast({0} as json) -> " + String.join(" -> ", steps.keySet()) + ")";
        String text = "(" + node + " #>> array[]::text[])";
        return "case json_typeof(" + node + ") when 'object' then null when 'array' then null"
                + " when 'number' then cast(trim_scale(cast(" + text + " as numeric)) as text) else " + text + " end";
    }

    /** It counts from 1, counts an object's members too, and takes text that is no JSON for empty. */
    private static String clickHouseJson(Map<String, Boolean> steps, Dialect dialect) {
        StringBuilder place = new StringBuilder("{0}");
        StringBuilder sql = new StringBuilder("case");
        steps.forEach((step, position) -> {
            sql.append(position ? " when JSONType(" + place + ") <> 'Array' then null" : "");
            place.append(", ").append(step).append(position ? " + 1" : "");
        });
        String value = sql + " when JSONType(" + place + ") not in ('Object', 'Array', 'Null') then JSONExtractString("
                + place + ") end";
        return dialect.guarded(
                value,
                "String",
                "not isValidJSON({0})",
                new Dialect.Refusal("", "{0}", " is not JSON. Correct or filter out the value."));
    }
}
