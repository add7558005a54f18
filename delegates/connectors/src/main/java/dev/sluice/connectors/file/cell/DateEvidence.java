package dev.sluice.connectors.file.cell;

import dev.sluice.connectors.file.cell.DateScanner.Order;
import dev.sluice.sql.Type;
import org.jspecify.annotations.Nullable;

/** What the dates of one column show of their spelling. Each sample is the first of its kind. */
final class DateEvidence {
    @Nullable
    Sample dayFirst;

    @Nullable
    Sample monthFirst;

    @Nullable
    Sample shortYear;

    @Nullable
    Sample yearInDoubt;

    @Nullable
    Sample local;

    /** A value like 01/02/2024. Dotted dates are not counted: they are day-first wherever they are used. */
    private @Nullable Sample ambiguous;

    private @Nullable DateSpelling spelling;
    private boolean any;
    private boolean timed;
    private boolean zoned;

    void add(DateScanner date, Row row, int index) {
        if (date.order == Order.DAY_FIRST && dayFirst == null) {
            dayFirst = Sample.of(row, index);
        } else if (date.order == Order.MONTH_FIRST && monthFirst == null) {
            monthFirst = Sample.of(row, index);
        } else if (ambiguous == null && date.isAmbiguous() && date.separator != '.') {
            ambiguous = Sample.of(row, index);
        }
        if (date.shortYear && shortYear == null) {
            shortYear = Sample.of(row, index);
        }
        if (date.isYearInDoubt() && yearInDoubt == null) {
            yearInDoubt = Sample.of(row, index);
        }
        if (!date.hasOffset && local == null) {
            local = Sample.of(row, index);
        }
        // Only a value like 1/2/2024 shows that there is no padding, so later values are asked too.
        if (!any || (date.hasTime && !timed) || (!date.padded && spelling != null && spelling.padded())) {
            spelling = date.spelling();
        }
        any = true;
        timed |= date.hasTime;
        zoned |= date.hasOffset;
    }

    boolean isEmpty() {
        return !any;
    }

    boolean isMixed() {
        return dayFirst != null && monthFirst != null;
    }

    /** The order that some row proves, else OPEN. */
    Order order() {
        return dayFirst != null ? Order.DAY_FIRST : monthFirst != null ? Order.MONTH_FIRST : Order.OPEN;
    }

    /** A value that cannot be read without a guess. */
    @Nullable
    Sample undecided() {
        return yearInDoubt != null ? yearInDoubt : order() == Order.OPEN ? ambiguous : null;
    }

    Type type() {
        return zoned ? Type.TIMESTAMPTZ : timed ? Type.TIMESTAMP : Type.DATE;
    }

    /** Null where there are no dates, or they are spelled with words. */
    @Nullable
    DateSpelling spelling() {
        return spelling == null ? null : spelling.withDayFirst(order() != Order.MONTH_FIRST);
    }
}
