package dev.sluice.sql.dialect;

import static java.util.stream.Collectors.joining;

import dev.sluice.sql.Names;
import dev.sluice.sql.TextForms;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Expr.Cast.Mode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;

/**
 * Spells portable casts. A cast that can meet a bad value is built from an attempt, which gives NULL for that value
 * on every database, and a refusal that names it. Each value that is passed in is an atom.
 */
public abstract class Casts {
    protected final Dialect dialect;

    protected Casts(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Whether the text matches one of {@link TextForms}. */
    protected abstract String matches(String text, String pattern);

    /** A number, or text that spells one, rounded half away from zero; NULL where it does not fit. */
    protected abstract String narrow(String value, Type from, Type to);

    /** A double in the digits that read back as the same double. */
    protected String digits(String number) {
        return dialect.cast(number, Type.TEXT);
    }

    protected abstract String decimalText(String decimal, Type type);

    /** The attempt, except that it fails where it is NULL and its input is not. */
    public String orElse(String attempt, Type type, String input, Dialect.Refusal refusal) {
        String typeName = dialect.typeName(type);
        return "coalesce(" + attempt + ", " + dialect.guarded("null", typeName, input + " is not null", refusal) + ")";
    }

    /** Converts text that is known to match the type's form. */
    protected String parse(String text, Type to, ZoneId zone) {
        return dialect.cast(to.is(Kind.DATE) ? "left(trim(" + text + "), 10)" : "trim(" + text + ")", to);
    }

    /** Between the kinds of date and time, where no value fails. */
    protected String moment(String value, Type from, Type to, ZoneId zone) {
        boolean zoned = from.is(Kind.TIMESTAMPTZ) || to.is(Kind.TIMESTAMPTZ);
        return zoned ? "timezone(" + dialect.string(zoneName(zone)) + ", " + value + ")" : dialect.cast(value, to);
    }

    protected String text(String value, Type from) {
        return switch (from.kind()) {
            case DECIMAL -> decimalText(value, from);
            case DOUBLE -> digits(value);
            case BOOLEAN -> "case when " + value + " then 'true' when not " + value + " then 'false' end";
            default -> dialect.cast(value, Type.TEXT);
        };
    }

    protected static String zoneName(ZoneId zone) {
        return zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    }

    /** A date or timestamp as a timestamp that {@code date_trunc} cuts downward. */
    public String timestamp(String value, Type from) {
        return from.is(Kind.DATE) ? moment(value, from, Type.TIMESTAMP, ZoneOffset.UTC) : value;
    }

    /** A decimal with any scale as {@link Type#WIDEST_DECIMAL}, unchanged or not at all. */
    final String widest(String decimal) {
        return exactly(decimal, Type.WIDEST_DECIMAL, "the result ");
    }

    final String exactly(String decimal, Type type, String what) {
        Dialect.Refusal refusal = new Dialect.Refusal(
                what,
                dialect.cast(decimal, Type.TEXT),
                " has more than " + type.scale() + " digits after the point. Round the operands first.");
        return dialect.guarded(
                dialect.cast(decimal, type),
                dialect.typeName(type),
                "round(" + decimal + ", " + type.scale() + ") <> " + decimal,
                refusal);
    }

    public final String spell(Expr.Cast cast, String value) {
        Type from = cast.operand().type();
        Type to = cast.type();
        if (cast.mode() == Mode.TOTAL || to.is(Kind.TEXT)) {
            return total(value, from, to, cast.zone());
        }
        String attempt = attempt(value, from, to, cast.zone());
        if (cast.mode() == Mode.LENIENT) {
            return attempt;
        }
        String subject = Names.quoted(cast.subject());
        String before = "cannot cast ";
        String after = (cast.subject().isEmpty() ? "" : " in column " + subject) + " to " + to + ": expected "
                + TextForms.hint(to) + ". Correct or filter out the value, or use try_cast to get NULL for it.";
        if (cast.mode() == Mode.EXACT) {
            before = "column " + subject + " is " + to + ", and cannot hold ";
            after =
                    " unchanged. Round or cast the value in a transform step, or change the column's type. If Sluice made the table,"
                            + " drop it, and give a file's source the types that you want.";
            attempt = from.is(Kind.TEXT)
                    ? attempt
                    : "case when " + unchanged(value, attempt, from, to, cast.zone()) + " then " + attempt + " end";
        }
        return orElse(attempt, to, value, new Dialect.Refusal(before, text(value, from), after));
    }

    private String unchanged(String value, String attempt, Type from, Type to, ZoneId zone) {
        if (from.isExact() && to.isExact()) {
            return from.is(Kind.INTEGER)
                    ? "true"
                    : "round(" + value + ", " + to.bounded().scale() + ") = " + value;
        }
        return attempt("(" + attempt + ")", to, from, zone) + " = " + value;
    }

    private String total(String value, Type from, Type to, ZoneId zone) {
        if (to.is(Kind.TEXT)) {
            return text(value, from);
        } else if (from.isDated()) {
            return moment(value, from, to, zone);
        } else if (to.is(Kind.BOOLEAN)) {
            return "(" + value + " <> 0)";
        } else if (from.is(Kind.BOOLEAN)) {
            return "case when " + value + " then 1 when not " + value + " then 0 end";
        }
        int scale = to.bounded().scale();
        return dialect.cast(to.isExact() && from.scale() > scale ? "round(" + value + ", " + scale + ")" : value, to);
    }

    private String attempt(String value, Type from, Type to, ZoneId zone) {
        if (from.is(Kind.TEXT)) {
            return fromText(value, to, zone);
        } else if (!to.isExact()) {
            return total(value, from, to, zone);
        }
        return from.is(Kind.DOUBLE) ? narrow(digits(value), Type.TEXT, to) : narrow(value, from, to);
    }

    private String fromText(String text, Type to, ZoneId zone) {
        if (to.is(Kind.BOOLEAN)) {
            String word = "lower(trim(" + text + "))";
            return "case when " + word + " in " + list(TextForms.TRUE) + " then true when " + word + " in "
                    + list(TextForms.FALSE) + " then false end";
        }
        String pattern = switch (to.kind()) {
            case INTEGER -> TextForms.INTEGER;
            case DECIMAL, DOUBLE -> TextForms.NUMBER;
            case TIME -> TextForms.TIME;
            case TIMESTAMPTZ -> TextForms.TIMESTAMPTZ;
            case UUID -> TextForms.UUID;
            default -> TextForms.TIMESTAMP;
        };
        String value = to.isExact() ? narrow("trim(" + text + ")", Type.TEXT, to) : parse(text, to, zone);
        return "case when " + matches(text, pattern) + " then " + value + " end";
    }

    private String list(List<String> words) {
        return words.stream().map(dialect::string).collect(joining(", ", "(", ")"));
    }

    /** The condition that a rounded number fits the type, with each bound as {@code literal} spells it. */
    protected static String fits(String rounded, Type to, UnaryOperator<String> literal) {
        if (to.is(Kind.INTEGER)) {
            return rounded + " between " + literal.apply(Long.toString(Long.MIN_VALUE)) + " and "
                    + literal.apply(Long.toString(Long.MAX_VALUE));
        }
        return "abs(" + rounded + ") < "
                + literal.apply("1e" + (to.bounded().precision() - to.bounded().scale()));
    }
}
