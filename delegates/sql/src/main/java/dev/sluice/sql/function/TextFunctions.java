package dev.sluice.sql.function;

import static dev.sluice.sql.dialect.Dialects.CLICKHOUSE;
import static dev.sluice.sql.dialect.Dialects.DUCKDB;
import static dev.sluice.sql.dialect.Dialects.POSTGRESQL;
import static dev.sluice.sql.function.Operand.INTEGER;
import static dev.sluice.sql.function.Operand.PRINTABLE;
import static dev.sluice.sql.function.Operand.TEXT;
import static dev.sluice.sql.function.SqlFunction.infix;
import static dev.sluice.sql.function.SqlFunction.named;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import dev.sluice.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Text, counted in characters. */
final class TextFunctions {
    /** More characters than any database holds in a value, and few enough to add two within 32 bits. */
    private static final long LONGEST = 1_000_000_000;

    private static final long LONGEST_PADDED = 1_000_000;

    private TextFunctions() {}

    static List<SqlFunction> all() {
        return List.of(
                infix("||", Precedence.SUM)
                        .takes(PRINTABLE, PRINTABLE)
                        .is("Joins two values as text; NULL if either is.")
                        .example("'№' || 1 + 2", "№3")
                        .example("'a' || null", null),
                named("concat")
                        .takes(PRINTABLE)
                        .lastRepeats()
                        .on(CLICKHOUSE, "arrayStringConcat([{0*}])")
                        .is("Joins values as text, skipping NULL.")
                        .example("concat('a', null, 1.50)", "a1.50"),
                named("like")
                        .takes(TEXT, TEXT, TEXT)
                        .lastOptional()
                        .means(TextFunctions::like)
                        .binds(Precedence.COMPARISON)
                        .spelled("{0} like {1}")
                        .on(
                                DUCKDB,
                                (call, dialect) -> "{0} like {1}" + (mayEscape(call.operand(1)) ? " escape '\\'" : ""))
                        .is(
                                "Matches a pattern in which `%` is any text and `_` any character. `escape '!'` names an escape.")
                        .example("'Район' like 'Р_й%'", "true")
                        .example("'a\\b' like 'a\\_'", "true")
                        .example("'axb' like 'a!_b' escape '!'", "false"),
                named("ilike")
                        .takes(TEXT, TEXT, TEXT)
                        .lastOptional()
                        .means(TextFunctions::ilike)
                        .is("`like`, ignoring case.")
                        .example("'РАЙОН' ilike 'рай%'", "true"),
                named("length", "len", "char_length")
                        .takes(TEXT)
                        .gives(Type.INTEGER)
                        .on(CLICKHOUSE, "toInt64(lengthUTF8({0}))")
                        .is("The number of characters.")
                        .example("length('Район')", "5"),
                letterCase("upper")
                        .on(DUCKDB, "upper(replace({0}, 'ß', 'ss'))")
                        .is("In capitals.")
                        .example("upper('ёлка straße')", "ЁЛКА STRASSE"),
                letterCase("lower")
                        .on(
                                DUCKDB,
                                "lower(case when regexp_matches({0}, '[İΣ]') then"
                                        + " regexp_replace(replace({0}, 'İ', 'i\u0307'), '(\\pL)Σ(\\PL|$)', '\\1ς\\2', 'g') else {0} end)")
                        .is("In small letters.")
                        .example("lower('ΟΔΟΣ')", "οδος")
                        .example("length(lower('İ'))", "2")
                        .example("lower('ЁЛКА Ü')", "ёлка ü"),
                trimming("trim", "trimBoth").is("Without spaces at either end.").example("trim('  a b ')", "a b"),
                trimming("ltrim", "trimLeft").is("Without spaces at the start.").example("ltrim('  a')", "a"),
                trimming("rtrim", "trimRight").is("Without spaces at the end.").example("rtrim('a  ')", "a"),
                named("substring", "substr")
                        .takes(TEXT, INTEGER, INTEGER)
                        .lastOptional()
                        .means(use -> counted(use, 1, 0))
                        .on(
                                POSTGRESQL,
                                (call, dialect) -> "substr({0}, cast({1} as integer)"
                                        + (call.operands().size() > 2 ? ", cast({2} as integer))" : ")"))
                        .on(CLICKHOUSE, "substringUTF8({0*})")
                        .is("The characters from a position, counted from 1; a position below 1 is 1.")
                        .example("substring('Район', 2, 3)", "айо")
                        .example("substring('abcdef' from 0 for 3)", "abc")
                        .example("substr('abc', 3)", "c"),
                end("left")
                        .is("The first characters.")
                        .example("left('Район', 3)", "Рай")
                        .example("left('abc', -1)", ""),
                end("right")
                        .is("The last characters.")
                        .example("right('Район', 2)", "он")
                        .example("right('abc', 0)", ""),
                named("strpos")
                        .takes(TEXT, TEXT)
                        .gives(Type.INTEGER)
                        .on(CLICKHOUSE, "toInt64(positionUTF8({0*}))")
                        .is("Where the second text starts in the first, or 0. `position(part in text)` is the same.")
                        .example("position('й' in 'Район')", "3"),
                named("replace")
                        .takes(TEXT, TEXT, TEXT)
                        .on(CLICKHOUSE, "replaceAll({0*})")
                        .is("With each occurrence of the second text changed to the third.")
                        .example("replace('1,5,0', ',', '.')", "1.5.0"),
                named("starts_with")
                        .takes(TEXT, TEXT)
                        .gives(Type.BOOLEAN)
                        .on(CLICKHOUSE, "startsWith({0*})")
                        .is("Whether the first text starts with the second.")
                        .example("starts_with('Район', 'Ра')", "true"),
                named("ends_with")
                        .takes(TEXT, TEXT)
                        .gives(Type.BOOLEAN)
                        .on(POSTGRESQL, "(right({0}, length({1})) = {1})")
                        .on(CLICKHOUSE, "endsWith({0*})")
                        .is("Whether the first text ends with the second.")
                        .example("ends_with('Район', 'он')", "true"),
                named("contains")
                        .takes(TEXT, TEXT)
                        .means(use ->
                                use.call(">", use.call("strpos", use.operand(0), use.operand(1)), Expr.Literal.of(0L)))
                        .is("Whether the second text is in the first.")
                        .example("contains('Район', 'й')", "true"),
                named("concat_ws")
                        .takes(TEXT, PRINTABLE)
                        .lastRepeats()
                        .means(use -> use.with(Stream.concat(
                                                Stream.of(Expr.Literal.of(use.constant(0, "separator"))),
                                                use.operands().stream().skip(1))
                                        .toList())
                                .typed(Type.TEXT))
                        .on(CLICKHOUSE, "arrayStringConcat([{1*}], {0})")
                        .is("Joins values with a separator, skipping NULL.")
                        .example("concat_ws('-', 'a', null, 'b')", "a-b"),
                named("split_part")
                        .takes(TEXT, TEXT, INTEGER)
                        .means(TextFunctions::splitPart)
                        .on(CLICKHOUSE, "if({0} is null, null, splitByString({1}, ifNull({0}, ''))[{2}])")
                        .is("The part with this number, from 1, between the separators; empty past the last.")
                        .example("split_part('a,б,c', ',', 2)", "б"),
                named("reverse")
                        .takes(TEXT)
                        .on(DUCKDB, "array_to_string(list_reverse(string_split({0}, '')), '')")
                        .on(CLICKHOUSE, "reverseUTF8({0})")
                        .is("Backwards.")
                        .example("reverse('Район')", "нойаР"),
                padding("lpad", "leftPadUTF8")
                        .is("Filled on the left to this length, by default with spaces, or cut to it.")
                        .example("lpad('да', 4, '*')", "**да"),
                padding("rpad", "rightPadUTF8").is("The same, on the right.").example("rpad('Район', 3)", "Рай"));
    }

    private static Expr splitPart(Use use) {
        long part = (Long) use.constant(2, "number");
        if (use.constant(1, "separator").equals("") || part < 1 || part > LONGEST) {
            throw SluiceException.invalid("split_part needs a separator that is not empty, and a number from 1 up.");
        }
        return use.typed(Type.TEXT);
    }

    private static SqlFunction padding(String name, String onClickHouse) {
        return named(name)
                .takes(PRINTABLE, INTEGER, TEXT)
                .lastOptional()
                .on(CLICKHOUSE, onClickHouse + "({0*})")
                .means(use -> {
                    long length = (Long) use.constant(1, "length");
                    Object fill = use.operands().size() > 2 ? use.constant(2, "fill") : " ";
                    if (length < 0 || length > LONGEST_PADDED || fill.equals("")) {
                        throw SluiceException.invalid(name + " needs a length from 0 to " + LONGEST_PADDED
                                + ", and a fill that is not empty.");
                    }
                    return use.with(List.of(use.operand(0), use.operand(1), Expr.Literal.of(fill)))
                            .typed(Type.TEXT);
                });
    }

    private static SqlFunction letterCase(String name) {
        return named(name)
                .takes(TEXT)
                .on(POSTGRESQL, "(" + name + "({0} collate \"und-x-icu\") collate \"default\")")
                .on(CLICKHOUSE, name + "UTF8({0})");
    }

    private static SqlFunction trimming(String name, String onClickHouse) {
        return named(name).takes(TEXT).on(DUCKDB, name + "({0}, ' ')").on(CLICKHOUSE, onClickHouse + "({0})");
    }

    private static SqlFunction end(String name) {
        return named(name)
                .takes(TEXT, INTEGER)
                .means(use -> counted(use, 0))
                .on(POSTGRESQL, name + "({0}, cast({1} as integer))")
                .on(CLICKHOUSE, name + "UTF8({0*})");
    }

    /** Each database has its own idea of a negative position or count, so none reaches it. */
    private static Expr counted(Use use, long... least) {
        List<Expr> operands = new ArrayList<>(use.operands());
        for (int i = 1; i < operands.size(); i++) {
            Expr count = operands.get(i);
            Expr low = Expr.Literal.of(least[i - 1]);
            Expr high = Expr.Literal.of(LONGEST);
            operands.set(
                    i,
                    count instanceof Expr.Literal literal && literal.value() instanceof Long number
                            ? Expr.Literal.of(Math.max(least[i - 1], Math.min(number, LONGEST)))
                            : use.calls()
                                    .choice(
                                            List.of(
                                                    new Expr.When(use.call("<", count, low), low),
                                                    new Expr.When(use.call(">", count, high), high)),
                                            count));
        }
        return use.with(operands).typed(Type.TEXT);
    }

    private static Expr ilike(Use use) {
        List<Expr> lowered = new ArrayList<>();
        for (Expr operand : use.operands()) {
            lowered.add(
                    operand instanceof Expr.Literal literal && literal.value() instanceof String text
                            ? Expr.Literal.of(text.toLowerCase(Locale.ROOT))
                            : use.call("lower", operand));
        }
        return use.calls().call("like", lowered);
    }

    /** Rewrites the pattern to use the backslash as its escape, which every database can be told to do. */
    private static Expr like(Use use) {
        Expr pattern = use.operand(1);
        if (use.operands().size() > 2) {
            String escape = (String) use.constant(2, "escape");
            if (escape.length() != 1) {
                throw SluiceException.invalid("the escape of like is one character, not " + Values.shown(escape) + ".");
            }
            pattern = Expr.Literal.of(
                    withBackslashes((String) use.constant(1, "pattern where there is an escape"), escape.charAt(0)));
        } else if (pattern instanceof Expr.Literal literal && literal.value() instanceof String text) {
            pattern = Expr.Literal.of(text.replace("\\", "\\\\"));
        } else {
            pattern = use.call("replace", pattern, Expr.Literal.of("\\"), Expr.Literal.of("\\\\"));
        }
        return use.with(List.of(use.operand(0), pattern)).typed(Type.BOOLEAN);
    }

    private static String withBackslashes(String pattern, char escape) {
        StringBuilder result = new StringBuilder();
        int at = 0;
        while (at < pattern.length()) {
            boolean escaped = pattern.charAt(at) == escape;
            if (escaped && ++at == pattern.length()) {
                throw SluiceException.invalid(
                        "the pattern " + Values.shown(pattern) + " ends with its escape. Double it.");
            }
            char c = pattern.charAt(at++);
            result.append(c == '\\' || (escaped && (c == '%' || c == '_')) ? "\\" : "")
                    .append(c);
        }
        return result.toString();
    }

    private static boolean mayEscape(Expr pattern) {
        return !(pattern instanceof Expr.Literal literal)
                || String.valueOf(literal.value()).contains("\\");
    }
}
