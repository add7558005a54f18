package dev.sluice.sql.function;

import static java.util.Objects.requireNonNull;

import dev.sluice.sql.Column;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TextForms;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import dev.sluice.sql.Values;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Expr.Cast.Mode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which types convert to which, and the casts that do it. */
public final class Coercions {
    private static final int INTEGER_DIGITS = 19;
    private static final List<Kind> NUMBERS = List.of(Kind.INTEGER, Kind.DECIMAL, Kind.DOUBLE);
    private static final List<Kind> MOMENTS = List.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMPTZ);

    private final ZoneId zone;

    public Coercions(ZoneId zone) {
        this.zone = zone;
    }

    /** What a user's {@code cast} or {@code try_cast} means. */
    public Expr cast(Expr value, Type to, boolean lenient) {
        String subject = value instanceof Expr.ColumnRef column ? column.name() : "";
        return convert(value, to, lenient ? Mode.LENIENT : Mode.STRICT, subject);
    }

    public Expr cast(Expr value, Type to) {
        return cast(value, to, false);
    }

    /**
     * The value as a target column takes it: unchanged, or the statement fails.
     *
     * @return empty where the two types hold different things
     */
    public Optional<Expr> fit(Expr value, Column target) {
        Type from = value.type();
        Type to = target.type();
        boolean sameKind = from.kind() == to.kind();
        // The target's own database reads these from text.
        boolean readThere = from.is(Kind.TEXT) && (to.is(Kind.JSON) || to.is(Kind.OTHER));
        if (readThere || (sameKind && (!to.is(Kind.DECIMAL) || to.isUnbounded()))) {
            return Optional.of(value);
        }
        boolean related = from.is(Kind.NULL)
                || (from.isNumber() && to.isNumber())
                || (from.isDated() && to.isDated())
                || (from.is(Kind.TEXT) && to.is(Kind.UUID))
                || (to.is(Kind.TEXT)
                        && List.of(Kind.INTEGER, Kind.UUID, Kind.JSON, Kind.OTHER)
                                .contains(from.kind()));
        return related ? Optional.of(convert(value, to, Mode.EXACT, target.name())) : Optional.empty();
    }

    /** The values as one type, as the arms of a case need them. */
    public List<Expr> unify(List<Expr> values) {
        List<Expr> read = readConstants(values);
        Type type = common(read);
        return read.stream().map(value -> cast(value, type)).toList();
    }

    /** The values ready to be compared. Exact numbers compare as they are, which keeps indexes usable. */
    public List<Expr> comparable(List<Expr> values) {
        List<Expr> read = readConstants(values);
        Type type = common(read);
        requireComparable(type);
        Type column = read.stream()
                .filter(value -> !(value instanceof Expr.Literal))
                .map(Expr::type)
                .findFirst()
                .orElse(type);
        return read.stream()
                .map(value -> type.isExact() && value.type().isExact() ? constantAs(value, column) : cast(value, type))
                .toList();
    }

    /** A constant in the exact type of the column beside it, where that holds it. */
    private static Expr constantAs(Expr value, Type type) {
        if (!(value instanceof Expr.Literal literal
                && literal.value() != null
                && type.is(Kind.DECIMAL)
                && !type.isUnbounded())) {
            return value;
        }
        BigDecimal number = new BigDecimal(literal.value().toString());
        boolean fits = number.scale() <= type.scale() && number.precision() - number.scale() <= wholeDigits(type);
        return fits ? new Expr.Literal(number.setScale(type.scale(), RoundingMode.UNNECESSARY), type) : value;
    }

    public static void requireComparable(Type type) {
        if (type.is(Kind.JSON) || type.is(Kind.OTHER)) {
            throw SluiceException.invalid(
                    "values of type " + type + " cannot be compared, sorted or grouped. Cast them to text.");
        }
    }

    /** A text constant beside values of another type is read as that type: {@code day > '2024-01-31'}. */
    private List<Expr> readConstants(List<Expr> values) {
        Optional<Type> other = values.stream()
                .map(Expr::type)
                .filter(type -> !type.is(Kind.TEXT) && !type.is(Kind.NULL))
                .findFirst();
        return other.isEmpty()
                ? values
                : values.stream().map(value -> readConstant(value, other.get())).toList();
    }

    /** A text constant as the narrowest type of the given one's family that holds all of it; else the value itself. */
    public Expr readConstant(Expr value, Type like) {
        if (!(value instanceof Expr.Literal literal
                && literal.value() instanceof String text
                && value.type().is(Kind.TEXT))) {
            return value;
        }
        boolean hasTime = text.contains(":");
        for (Kind kind : like.isNumber() ? NUMBERS : like.isDated() ? MOMENTS : List.of(like.kind())) {
            Object read = kind == Kind.DATE && hasTime ? null : TextForms.read(text, kind, zone);
            if (read != null) {
                return kind == Kind.UUID ? new Expr.Literal(read, like) : Expr.Literal.of(read);
            }
        }
        throw SluiceException.invalid(
                Values.shown(text) + " is not " + TextForms.hint(like.isNumber() ? Type.DOUBLE : like) + ".");
    }

    private static Type common(List<Expr> values) {
        Type type = Type.NULL;
        for (Expr value : values) {
            type = common(type, value.type());
        }
        return type;
    }

    /** The type that holds values of both. */
    public static Type common(Type a, Type b) {
        if (a.equals(b) || b.is(Kind.NULL)) {
            return a;
        } else if (a.is(Kind.NULL)) {
            return b;
        } else if (a.isExact() && b.isExact()) {
            return decimalFor(List.of(a, b), Math.max(wholeDigits(a), wholeDigits(b)), Math.max(a.scale(), b.scale()));
        } else if (a.isNumber() && b.isNumber()) {
            return Type.DOUBLE;
        } else if (a.isDated() && b.isDated()) {
            return MOMENTS.indexOf(a.kind()) > MOMENTS.indexOf(b.kind()) ? a : b;
        }
        throw SluiceException.invalid(
                a + " and " + b + " do not go together. Convert one with cast(... as " + (a.is(Kind.TEXT) ? b : a) + ")"
                        + (a.is(Kind.TEXT) || b.is(Kind.TEXT) ? ", or put a text constant in single quotes." : "."));
    }

    /** The result of arithmetic on these exact types, with these digits before and after the point as far as 38 go. */
    static Type decimalFor(List<Type> operands, int whole, int scale) {
        if (operands.stream().anyMatch(Type::isUnbounded)) {
            return Type.UNBOUNDED_DECIMAL;
        }
        if (scale >= Type.MAX_PRECISION) {
            throw SluiceException.invalid(
                    "the result would have " + scale + " digits after the point. Round the operands first.");
        }
        return Type.decimal(Math.max(1, Math.min(Type.MAX_PRECISION, whole + scale)), scale);
    }

    static int wholeDigits(Type type) {
        return type.is(Kind.INTEGER)
                ? INTEGER_DIGITS
                : type.bounded().precision() - type.bounded().scale();
    }

    private Expr convert(Expr value, Type to, Mode mode, String subject) {
        Type from = value.type();
        if (from.equals(to)) {
            return value;
        } else if (from.is(Kind.NULL) || (value instanceof Expr.Literal literal && literal.value() == null)) {
            return new Expr.Literal(null, to);
        }
        requireCastable(from, to);
        if (from.is(Kind.TIMESTAMPTZ) && !to.is(Kind.TIMESTAMP)) {
            return convert(cast(value, Type.TIMESTAMP), to, mode, subject);
        } else if (from.is(Kind.DATE) && to.is(Kind.TIMESTAMPTZ)) {
            return cast(cast(value, Type.TIMESTAMP), to);
        }
        Expr folded =
                value instanceof Expr.Literal literal ? fold(requireNonNull(literal.value()), from, to, mode) : null;
        if (folded != null) {
            return folded;
        }
        boolean total = mode == Mode.EXACT ? losesNothing(from, to) : neverFails(from, to);
        return new Expr.Cast(value, to, total ? Mode.TOTAL : mode, zone, total ? "" : subject);
    }

    /** Converts the constants that stand beside columns, so that the SQL shows a plain literal. */
    private @Nullable Expr fold(Object value, Type from, Type to, Mode mode) {
        Object folded = null;
        if (from.is(Kind.TEXT) && !to.is(Kind.DECIMAL)) {
            folded = TextForms.read((String) value, to.kind(), zone);
            if (folded == null && mode != Mode.LENIENT) {
                throw SluiceException.invalid(Values.shown(value) + " is not " + TextForms.hint(to) + ".");
            }
            return new Expr.Literal(folded, to);
        } else if (from.isExact() && to.is(Kind.DOUBLE) && mode != Mode.EXACT) {
            folded = ((Number) value).doubleValue();
        } else if (from.isExact() && to.is(Kind.DECIMAL) && losesNothing(from, to)) {
            folded = new BigDecimal(value.toString())
                    .setScale(Math.max(to.scale(), from.scale()), RoundingMode.UNNECESSARY);
        } else if (value instanceof LocalDate date && to.is(Kind.TIMESTAMP)) {
            folded = date.atStartOfDay();
        } else if (value instanceof Instant instant) {
            folded = LocalDateTime.ofInstant(instant, zone);
        } else if (value instanceof LocalDateTime timestamp && to.is(Kind.DATE) && mode != Mode.EXACT) {
            folded = timestamp.toLocalDate();
        }
        return folded == null ? null : new Expr.Literal(folded, to);
    }

    private static void requireCastable(Type from, Type to) {
        if (from.is(Kind.DOUBLE) && to.is(Kind.TEXT)) {
            throw SluiceException.invalid("each database spells a double as text in its own way."
                    + " Say how many digits you want first: cast(x as decimal(18, 2)).");
        }
        boolean castable = (from.isNumber() && to.isNumber())
                || (from.isDated() && to.isDated())
                || (from.isDated() && !from.is(Kind.DATE) && to.is(Kind.TIME))
                || (from.is(Kind.BOOLEAN) && to.is(Kind.INTEGER))
                || (from.is(Kind.INTEGER) && to.is(Kind.BOOLEAN))
                || (to.is(Kind.TEXT) && !from.is(Kind.BINARY))
                || (from.is(Kind.TEXT) && !to.is(Kind.JSON) && !to.is(Kind.BINARY));
        if (!castable) {
            throw SluiceException.invalid(from + " cannot be cast to " + to + ".");
        }
    }

    private static boolean neverFails(Type from, Type to) {
        if (!to.isExact() || from.is(Kind.BOOLEAN)) {
            return !from.is(Kind.TEXT);
        } else if (!from.isExact() || from.isUnbounded()) {
            return false;
        }
        int carry = from.scale() > to.bounded().scale() ? 1 : 0;
        return wholeDigits(from) + carry <= (to.is(Kind.INTEGER) ? INTEGER_DIGITS - 1 : wholeDigits(to));
    }

    private static boolean losesNothing(Type from, Type to) {
        if (from.isNumber() && to.isNumber()) {
            return to.is(Kind.DOUBLE)
                    ? from.is(Kind.DECIMAL) && !from.isUnbounded() && from.precision() <= 15
                    : neverFails(from, to) && from.scale() <= to.bounded().scale();
        }
        return neverFails(from, to) && !to.is(Kind.DATE);
    }
}
