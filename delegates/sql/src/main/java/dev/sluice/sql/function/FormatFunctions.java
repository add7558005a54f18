package dev.sluice.sql.function;

import static dev.sluice.sql.function.Operand.ANY;
import static dev.sluice.sql.function.Operand.INTEGER;
import static dev.sluice.sql.function.Operand.MOMENT;
import static dev.sluice.sql.function.Operand.NUMBER;
import static dev.sluice.sql.function.Operand.TEXT;
import static dev.sluice.sql.function.SqlFunction.named;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reading and writing dates and numbers as people spell them. Each is built from simpler portable functions. */
final class FormatFunctions {
    private static final List<String> ISO_FIELDS =
            List.of("year", "month", "day", "hour", "minute", "second", "fraction");
    private static final List<String> ISO_SIGNS = List.of("", "-", "-", " ", ":", ":", ".");
    private static final int DATE_FIELDS = 3;

    private FormatFunctions() {}

    static List<SqlFunction> all() {
        return List.of(
                reading(Type.DATE, false, "to_date", "parse_date")
                        .is("Reads text in a format of Java's letters. A bad value fails.")
                        .example("to_date('01.02.2024', 'dd.MM.yyyy')", "2024-02-01")
                        .example("to_date('2/1/24', 'M/d/yy')", "2024-02-01"),
                reading(Type.DATE, true, "try_to_date", "try_parse_date")
                        .is("The same, but a bad value gives NULL.")
                        .example("try_to_date('30.02.2024', 'dd.MM.yyyy')", null),
                reading(Type.TIMESTAMP, false, "to_timestamp", "parse_timestamp")
                        .is("Reads a date and a time.")
                        .example("to_timestamp('01.02.2024 9:05', 'dd.MM.yyyy H:mm')", "2024-02-01T09:05:00"),
                reading(Type.TIMESTAMP, true, "try_to_timestamp", "try_parse_timestamp")
                        .is("The same, but a bad value gives NULL.")
                        .example("try_to_timestamp('2024-02-01', 'dd.MM.yyyy')", null),
                named("format_date", "to_char")
                        .takes(MOMENT, TEXT)
                        .means(FormatFunctions::dateText)
                        .is("Writes a date or timestamp in a format.")
                        .example(
                                "format_date(timestamp '1950-06-01 09:05:00.25', 'd.MM.yy ''в'' HH:mm:ss.SSS')",
                                "1.06.50 в 09:05:00.250"),
                number(false, "to_number", "parse_number")
                        .is(
                                "Reads a number with this decimal mark, by default a point. Thousands may be set apart by spaces, `'` or the other mark.")
                        .example("to_number('-1.234,50', ',')", "-1234.5")
                        .example("to_number('.5')", "0.5"),
                number(true, "try_to_number", "try_parse_number")
                        .is("The same, but a bad value gives NULL.")
                        .example("try_to_number('1.5', ',')", null),
                named("format_number")
                        .takes(NUMBER, INTEGER, TEXT, TEXT)
                        .lastOptional()
                        .lastOptional()
                        .means(FormatFunctions::numberText)
                        .is("Writes a number with so many decimals, a decimal mark, and a sign between thousands.")
                        .example("format_number(-123456.785, 2, ',', ' ')", "-123 456,79"));
    }

    /** The functions that only other functions call. */
    static List<SqlFunction> internal() {
        return List.of(
                named("read")
                        .takes(ANY, TEXT, TEXT)
                        .canFail()
                        .spelled((call, dialect) -> dialect.casts()
                                .orElse(
                                        "{0}",
                                        call.type(), "{1}", new Dialect.Refusal("cannot read ", "{1}", reason(call)))),
                named("only")
                        .takes(ANY, INTEGER)
                        .canFail()
                        .spelled((call, dialect) -> dialect.guarded(
                                "{0}",
                                dialect.typeName(call.type()),
                                "{1} > 1",
                                new Dialect.Refusal(
                                        "a subquery gives ",
                                        dialect.cast("{1}", Type.TEXT),
                                        " rows where one value is needed. Aggregate them."))));
    }

    /** A template cannot hold braces of its own. */
    private static String reason(Expr.Call call) {
        return String.valueOf(((Expr.Literal) call.operand(2)).value()).replaceAll("[{}]", "");
    }

    private static Expr refusing(Use use, Expr attempt, String as) {
        String reason = " as " + as + ". Correct or filter out the value, or use try_"
                + use.function().name() + " to get NULL for it.";
        return use.calls().internal("read", attempt, use.operand(0), text(reason));
    }

    private static SqlFunction reading(Type type, boolean lenient, String... names) {
        return named(names).takes(TEXT, TEXT).means(use -> {
            String format = (String) use.constant(1, "format");
            Expr attempt = use.calls().coercions().cast(isoText(use, DatePattern.of(format)), type, true);
            return lenient ? attempt : refusing(use, attempt, "a " + type + " in the format " + format);
        });
    }

    /** The text with its fields in ISO order and width, or NULL where it is not in the format. */
    private static Expr isoText(Use use, DatePattern pattern) {
        List<String> fields =
                pattern.fields().stream().map(DatePattern.Part::field).toList();
        if (!fields.contains("year")
                || !fields.contains("month")
                || Set.copyOf(fields).size() < fields.size()) {
            throw SluiceException.invalid(
                    "a format to read with needs a year and a month, and each field once. MM is the month, and mm the minute.");
        }
        StringBuilder iso = new StringBuilder();
        for (int i = 0; i < ISO_FIELDS.size(); i++) {
            int group = fields.indexOf(ISO_FIELDS.get(i));
            boolean century = i == 0 && pattern.fields().get(group).width() == 2;
            iso.append(ISO_SIGNS.get(i))
                    .append(century ? "20" : "")
                    .append(group >= 0 ? "\\" + (group + 1) : i < DATE_FIELDS ? "01" : "00");
        }
        Expr regex = text(pattern.regex());
        Expr ordered = use.call("regexp_replace", use.operand(0), regex, text(iso.toString()));
        // A match uses up the sign that the next field starts with, so it takes two passes to pad neighbours.
        for (int pass = 0; pass < 2 && pattern.fields().stream().anyMatch(part -> part.width() == 1); pass++) {
            ordered = use.call("regexp_replace", ordered, text("([- :])([0-9][- :.])"), text("\\10\\2"));
        }
        return use.calls()
                .choice(List.of(new Expr.When(use.call("regexp_like", use.operand(0), regex), ordered)), null);
    }

    private static Expr dateText(Use use) {
        Expr moment = use.operand(0);
        List<Expr> pieces = new ArrayList<>(List.of(text("")));
        for (DatePattern.Part part :
                DatePattern.of((String) use.constant(1, "format")).parts()) {
            Expr width = Expr.Literal.of((long) part.width());
            if (part.field().isEmpty()) {
                pieces.add(text(part.text()));
            } else if (part.field().equals("fraction")) {
                Expr digits = use.call(
                        "split_part",
                        use.cast(use.cast(moment, Type.TIMESTAMP), Type.TEXT),
                        text("."),
                        Expr.Literal.of(2L));
                pieces.add(use.call("rpad", digits, width, text("0")));
            } else {
                Expr number = use.call(part.field(), moment);
                pieces.add(part.width() == 1 ? number : use.call("right", use.call("||", text("000"), number), width));
            }
        }
        return use.calls()
                .choice(
                        List.of(new Expr.When(use.call("is null", moment), Expr.Literal.NULL)),
                        use.calls().call("concat", pieces));
    }

    private static SqlFunction number(boolean lenient, String... names) {
        return named(names).takes(TEXT, TEXT).lastOptional().means(use -> {
            String mark = use.operands().size() > 1 ? (String) use.constant(1, "decimal mark") : ".";
            if (!mark.equals(".") && !mark.equals(",")) {
                throw SluiceException.invalid("the decimal mark is '.' or ',', not " + Values.shown(mark) + ".");
            }
            String gaps = "[ '\u00a0\u202f" + (mark.equals(".") ? "," : ".") + "]";
            String form = "^ *[+-]?([0-9]*|[1-9][0-9]{0,2}(" + gaps + "[0-9]{3})+)([" + mark + "][0-9]{1,18})? *$";
            Expr bare = use.call(
                    "replace", use.call("regexp_replace", use.operand(0), text(gaps), text("")), text(","), text("."));
            Expr valid = use.calls()
                    .choice(List.of(new Expr.When(use.call("regexp_like", use.operand(0), text(form)), bare)), null);
            Expr attempt = use.calls().coercions().cast(valid, Type.UNBOUNDED_DECIMAL, true);
            return lenient ? attempt : refusing(use, attempt, "a number like 1234" + mark + "5");
        });
    }

    private static Expr numberText(Use use) {
        int digits =
                (int) Math.max(0, Math.min((Long) use.constant(1, "number of decimals"), Type.WIDEST_DECIMAL.scale()));
        Expr plain = use.cast(use.cast(use.operand(0), Type.decimal(Type.MAX_PRECISION, digits)), Type.TEXT);
        if (use.operands().size() > 3) {
            // Backwards, the groups of three are counted from the start. The decimals are put back untouched.
            Expr backwards = use.call("reverse", use.call("split_part", plain, text("."), Expr.Literal.of(1L)));
            Expr grouped = use.call("reverse", use.call("regexp_replace", backwards, text("([0-9]{3})"), text("\\1_")));
            Expr whole = use.call(
                    "replace",
                    use.call("regexp_replace", grouped, text("^(-?)_"), text("\\1")),
                    text("_"),
                    use.operand(3));
            return digits == 0
                    ? whole
                    : use.call(
                            "||", use.call("||", whole, use.operand(2)), use.call("right", plain, Expr.Literal.of((long)
                                    digits)));
        }
        return use.operands().size() > 2 ? use.call("replace", plain, text("."), use.operand(2)) : plain;
    }

    private static Expr text(String text) {
        return Expr.Literal.of(text);
    }
}
