package dev.sluice.connectors.file.cell;

import static dev.sluice.connectors.file.cell.NumberScanner.LONG_DIGITS;
import static dev.sluice.connectors.file.cell.NumberScanner.NONE;

import dev.sluice.sql.Type;
import org.jspecify.annotations.Nullable;

/** What the numbers of one column show of their spelling and size. */
final class NumberEvidence {
    private static final int DOUBLE_DIGITS = 17;
    private static final int DOUBLE_RANGE = 308;

    /** The first values that prove a decimal point and a decimal comma. */
    @Nullable
    Sample point;

    @Nullable
    Sample comma;

    /** The first values like 1.234 and like 1,234. */
    @Nullable
    Sample openPoint;

    @Nullable
    Sample openComma;

    /** The first value like 1.05E+12, whose last digits are not written. */
    @Nullable
    Sample shortened;

    boolean grouped;
    boolean onlyAddresses = true;

    /** Whole numbers below a thousand, and larger ones with no separator. */
    private boolean smallWhole;

    private boolean largeWhole;

    private int whole;
    private int scale;
    private boolean beyondLong;
    private boolean beyondDouble;

    void add(NumberScanner number, Row row, int index) {
        onlyAddresses = onlyAddresses && number.isLikeAddress();
        if (number.open != NONE) {
            if (number.open == '.' && openPoint == null) {
                openPoint = Sample.of(row, index);
            } else if (number.open == ',' && openComma == null) {
                openComma = Sample.of(row, index);
            }
            return;
        }
        if (number.mark == '.' && point == null) {
            point = Sample.of(row, index);
        } else if (number.mark == ',' && comma == null) {
            comma = Sample.of(row, index);
        }
        if (number.scale < 0 && shortened == null && row.kind(index) != Row.Kind.TYPED) {
            shortened = Sample.of(row, index);
        }
        int before = number.digits - number.scale;
        grouped |= number.grouped;
        smallWhole |= before <= 3;
        largeWhole |= before > 3;
        whole = Math.max(whole, before);
        scale = Math.max(scale, number.scale);
        beyondLong |= before > LONG_DIGITS && number.isBeyondLong();
        beyondDouble |= number.digits > DOUBLE_DIGITS && number.significantDigits() > DOUBLE_DIGITS;
    }

    /** The decimal mark that the column proves, if just one. */
    char mark() {
        return (point == null) == (comma == null) ? NONE : point != null ? '.' : ',';
    }

    boolean isMixed() {
        return point != null && comma != null;
    }

    @Nullable
    Sample open() {
        return openPoint != null ? openPoint : openComma;
    }

    /** The first value whose separator would be read as thousands under this decimal mark. */
    @Nullable
    Sample thousands(char mark) {
        return mark == '.' ? openComma : openPoint;
    }

    /** As in 472 beside 19,582: were the comma a decimal mark, 472 would have three decimals too. */
    boolean looksLikeCounts() {
        return smallWhole && !largeWhole;
    }

    /** The type that holds every value under this decimal mark; text if none does. */
    Type type(char mark) {
        int after = thousands(NumberScanner.other(mark)) == null ? scale : Math.max(scale, 3);
        int before = Math.max(whole, open() == null ? 0 : thousands(mark) == null ? 3 : 6);
        if (after == 0 && !beyondLong) {
            return Type.INTEGER;
        }
        if (before + after <= Type.MAX_PRECISION) {
            return Type.decimal(before + after <= LONG_DIGITS ? LONG_DIGITS : Type.MAX_PRECISION, after);
        }
        return beyondDouble || before > DOUBLE_RANGE || after > DOUBLE_RANGE ? Type.TEXT : Type.DOUBLE;
    }
}
