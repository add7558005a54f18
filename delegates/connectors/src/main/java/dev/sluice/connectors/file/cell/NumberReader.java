package dev.sluice.connectors.file.cell;

import static dev.sluice.connectors.file.cell.NumberScanner.NONE;

import dev.sluice.connectors.RowWriter;
import dev.sluice.sql.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads integers, decimals and doubles. It never rounds an exact number, and holds a column to one decimal mark. */
final class NumberReader implements CellReader {
    private final Cell cell = new Cell();
    private final NumberScanner number = new NumberScanner();
    private final Type type;
    private final boolean pointByDefault;
    private final int mostScale;
    private final int mostWhole;
    private char mark;

    NumberReader(Type type, char mark, boolean pointByDefault) {
        this.type = type;
        this.mark = mark;
        this.pointByDefault = pointByDefault;
        this.mostScale = type.isUnbounded() ? Integer.MAX_VALUE : type.scale();
        this.mostWhole = type.isUnbounded() ? Integer.MAX_VALUE : type.precision() - type.scale();
    }

    /** The decimal mark that a declared type implies for a value like 1,234: it has room for three decimals, or not. */
    static char impliedMark(Type type, char open, boolean pointByDefault) {
        boolean fraction = type.is(Type.Kind.DOUBLE) || type.isUnbounded() || type.scale() >= 3;
        return fraction || (open == '.' && pointByDefault) ? open : NumberScanner.other(open);
    }

    @Override
    public @Nullable Misfit read(Row row, int index, RowWriter out) {
        if (!cell.moveTo(row, index)) {
            out.writeNull();
            return null;
        }
        if (!number.scan(cell)) {
            return type.is(Type.Kind.DOUBLE)
                    ? special(out)
                    : Misfit.not(type.is(Type.Kind.INTEGER) ? "an integer" : "a number");
        }
        if (mark == NONE) {
            mark = number.open == NONE ? number.mark : impliedMark(type, number.open, pointByDefault);
        } else if (number.mark != NONE && number.mark != mark) {
            return Misfit.not("written with a decimal " + (mark == '.' ? "point" : "comma") + ", as the column is");
        }
        number.settle(mark);
        return switch (type.kind()) {
            case INTEGER -> integer(out);
            case DECIMAL -> decimal(out);
            default -> approximate(out);
        };
    }

    private @Nullable Misfit integer(RowWriter out) {
        if (number.scale == 0 && number.isCompact()) {
            out.writeInteger(number.unscaled());
            return null;
        }
        BigDecimal value = number.value();
        if (value.stripTrailingZeros().scale() > 0) {
            return new Misfit("is not a whole number", "declare the column as a decimal in \"types\"");
        }
        if (number.isBeyondLong()) {
            return new Misfit(
                    "is too large for an integer", "declare the column as decimal(38, 0) or text in \"types\"");
        }
        out.writeInteger(value.longValueExact());
        return null;
    }

    private @Nullable Misfit decimal(RowWriter out) {
        if (number.isCompact() && number.scale <= mostScale && number.digits - number.scale <= mostWhole) {
            out.writeDecimal(number.unscaled(), number.scale);
            return null;
        }
        BigDecimal value = number.value();
        BigDecimal bare = value.stripTrailingZeros();
        if (bare.scale() > mostScale) {
            return new Misfit(
                    "has more digits after the point than " + type + " keeps",
                    "declare a larger scale in \"types\" and round in a later step");
        }
        if (value.signum() != 0 && bare.precision() - bare.scale() > mostWhole) {
            return new Misfit("is too large for " + type, "declare a larger precision in \"types\"");
        }
        out.writeDecimal(value.setScale(Math.max(0, Math.min(value.scale(), mostScale)), RoundingMode.UNNECESSARY));
        return null;
    }

    private @Nullable Misfit approximate(RowWriter out) {
        BigDecimal exact = number.value();
        // BigDecimal.doubleValue is not correctly rounded before Java 21.
        double value = Double.parseDouble(exact.toString());
        if (Double.isInfinite(value) || (value == 0 && exact.signum() != 0)) {
            return Misfit.not("within the range of a double");
        }
        out.writeDouble(number.negative && value == 0 ? -0.0 : value);
        return null;
    }

    private @Nullable Misfit special(RowWriter out) {
        switch (cell.text().toLowerCase(Locale.ROOT)) {
            case "nan" -> out.writeDouble(Double.NaN);
            case "inf", "+inf", "infinity", "+infinity" -> out.writeDouble(Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> out.writeDouble(Double.NEGATIVE_INFINITY);
            default -> {
                return Misfit.not("a number");
            }
        }
        return null;
    }
}
