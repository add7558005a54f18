package dev.sluice.connectors.file.cell;

import static dev.sluice.connectors.file.cell.NumberScanner.NONE;

import dev.sluice.connectors.file.cell.DateScanner.Order;
import dev.sluice.sql.Column;
import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.Names;
import dev.sluice.sql.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides the type and spelling of each column of a table from its profile, and says what it could not decide. */
public final class Typing {
    private static final String AMOUNT = "-?\\d[\\d\\h.,']*";
    private static final String UNIT = "(?iu:[\\p{Sc}%]|руб\\.?|р\\.|шт\\.?|кг|eur|usd|rub|chf|kg|km|stk\\.?|pcs)";
    private static final Pattern WITH_UNIT = Pattern.compile(AMOUNT + UNIT + "|-?" + UNIT + "\\h?" + AMOUNT);

    /** A column as the file has it, with its entry in "types" if there is one. */
    public record Found(
            String name,
            int index,
            ColumnProfile profile,
            @Nullable DeclaredType declared) {
        /** Whether the values seen leave a declared column's spelling in doubt, so that more rows could help. */
        public boolean isInDoubt(Conventions conventions) {
            if (declared == null || declared.format() != null) {
                return declared == null;
            }
            NumberEvidence numbers = profile.numbers;
            boolean open = numbers.openComma != null || (numbers.openPoint != null && !conventions.pointByDefault());
            return declared.type().isNumber()
                    ? open && numbers.mark() == NONE
                    : declared.type().isDated() && profile.dates.undecided() != null;
        }

        boolean holdsNumbers() {
            return declared == null
                    ? profile.usualShape() == Shape.NUMBER
                    : declared.type().isNumber();
        }
    }

    private final Conventions conventions;
    private final ZoneId zone;
    private final Consumer<String> notes;

    /** The decimal mark on which all columns that show one agree. */
    private final char fileMark;

    private boolean paddingNoted;

    public Typing(List<Found> columns, Conventions conventions, ZoneId zone, Consumer<String> notes) {
        this.conventions = conventions;
        this.zone = zone;
        this.notes = notes;
        this.fileMark = fileMark(columns);
    }

    static char fileMark(List<Found> columns) {
        List<Character> marks = columns.stream()
                .filter(Found::holdsNumbers)
                .map(column -> column.profile().numbers.mark())
                .filter(mark -> mark != NONE)
                .distinct()
                .toList();
        return marks.size() == 1 ? marks.get(0) : NONE;
    }

    public ColumnPlan plan(Found found) {
        ColumnProfile profile = found.profile();
        DeclaredType declared = found.declared();
        if (profile.broken != null) {
            note(
                    found,
                    "has " + profile.broken
                            + (profile.broken.text().startsWith("=")
                                    ? ", a formula saved without its value. It is read as that text; open and save the workbook in a spreadsheet to get the value."
                                    : ", an error of the spreadsheet. It is read as that text."));
        }
        char mark = found.holdsNumbers() ? mark(found) : NONE;
        Type type = declared == null ? find(found, mark) : declared.type();
        if (type.isNumber() && mark != NONE) {
            noteThousands(found, mark);
        }
        String format = declared == null ? null : declared.format();
        if (type.isDated() && format == null) {
            noteAssumptions(found, type);
        }
        ColumnPlan plan = new ColumnPlan(
                new Column(found.name(), type),
                found.index(),
                declared != null,
                format,
                mark,
                conventions.pointByDefault(),
                type.isDated() ? profile.dates.order() : Order.OPEN,
                conventions.verbatim() && declared != null);
        if (format != null && !type.isNumber()) {
            // A bad pattern is the flow's fault, to be found before any row is read.
            var unused = new DateFormat(format);
        }
        return plan;
    }

    /** The column's own values decide first, then the rest of the file, then the declared type. */
    private char mark(Found found) {
        NumberEvidence numbers = found.profile().numbers;
        DeclaredType declared = found.declared();
        String format = declared == null ? null : declared.format();
        if (format != null) {
            return format.lastIndexOf(',') > format.lastIndexOf('.') ? ',' : '.';
        }
        if (numbers.mark() != NONE || numbers.isMixed() || numbers.open() == null) {
            return numbers.mark();
        }
        if (conventions.pointByDefault() && numbers.openComma == null) {
            return fileMark != ',' || declared != null ? '.' : NONE;
        }
        if (fileMark != NONE) {
            return fileMark;
        }
        if (conventions.pointByDefault() && numbers.looksLikeCounts()) {
            return '.';
        }
        if (declared == null) {
            return NONE;
        }
        char open = numbers.openPoint != null ? '.' : ',';
        char implied = NumberReader.impliedMark(declared.type(), open, conventions.pointByDefault());
        if (implied == open) {
            note(found, "is read with decimals, not thousands, in " + numbers.open() + ", as its type suggests.");
        }
        return implied;
    }

    private Type find(Found found, char mark) {
        return switch (found.profile().shape()) {
            case BLANK -> Type.NULL;
            case BOOLEAN -> Type.BOOLEAN;
            case TIME -> Type.TIME;
            case NUMBER -> number(found, mark);
            case DATE -> date(found);
            case TEXT -> text(found);
        };
    }

    private Type number(Found found, char mark) {
        NumberEvidence numbers = found.profile().numbers;
        String name = Names.typed(found.name());
        if (numbers.onlyAddresses) {
            return staysText(found, "its values look like network addresses, as in " + numbers.comma + ".");
        }
        if (numbers.isMixed()) {
            return staysText(
                    found,
                    "it mixes decimal points (" + numbers.point + ") with decimal commas (" + numbers.comma + ").");
        }
        if (mark == NONE && numbers.open() != null) {
            return staysText(
                    found,
                    "nothing shows whether " + numbers.open() + " has decimals or thousands. Set \"types\" to " + name
                            + " decimal(18, 3) for decimals, or to " + name + " integer for thousands.");
        }
        Type type = numbers.type(mark);
        if (type.is(Type.Kind.INTEGER) && numbers.shortened != null) {
            note(
                    found,
                    "has " + numbers.shortened
                            + ". If it is a code, a spreadsheet cut off its last digits when saving.");
        }
        if (type.is(Type.Kind.DOUBLE)) {
            note(found, "is read as double, since its numbers span more than the 38 digits of a decimal.");
        }
        return type.isNumber() ? type : staysText(found, "its numbers need more than the 38 digits of a decimal.");
    }

    private Type date(Found found) {
        DateEvidence dates = found.profile().dates;
        if (dates.isMixed()) {
            return staysText(
                    found,
                    "it mixes dates with the day first (" + dates.dayFirst + ") and with the month first ("
                            + dates.monthFirst + ").");
        }
        Sample undecided = dates.undecided();
        if (undecided == null) {
            return dates.type();
        }
        char separator = undecided.text().contains("/") ? '/' : '-';
        DateSpelling seen = dates.spelling();
        DateSpelling dayFirst =
                new DateSpelling(false, true, separator, seen != null && seen.padded(), dates.shortYear != null, true);
        long colons = undecided.text().chars().filter(c -> c == ':').count();
        String time = colons == 0 ? "" : colons == 1 ? " H:mm" : " H:mm:ss";
        String entry = Names.typed(found.name()) + " " + dates.type() + " '";
        return staysText(
                found,
                "no row tells day, month and year apart in dates like " + undecided + ". Set \"types\" to " + entry
                        + dayFirst.pattern() + time + "' or " + entry
                        + dayFirst.withDayFirst(false).pattern() + time + "'.");
    }

    private Type text(Found found) {
        ColumnProfile profile = found.profile();
        Shape usual = profile.usualShape();
        Sample odd = profile.firstOtherThan(usual == Shape.TEXT ? Shape.BLANK : usual);
        if (usual != Shape.TEXT) {
            return staysText(
                    found,
                    "most of its values are " + Names.fold(usual.name()) + "s, but " + odd + " is not read as one.");
        }
        if (odd != null && WITH_UNIT.matcher(odd.text().strip()).matches()) {
            return staysText(found, "it has a unit beside the number, as in " + odd + ".");
        }
        if (profile.padded != null && !paddingNoted && !conventions.verbatim()) {
            paddingNoted = true;
            note(found, "has blanks around " + profile.padded + ". Text is kept as it is; trim() removes them.");
        }
        return Type.TEXT;
    }

    private void noteThousands(Found found, char mark) {
        NumberEvidence numbers = found.profile().numbers;
        Sample thousands = numbers.thousands(mark);
        if (thousands != null && !numbers.grouped) {
            note(
                    found,
                    "is read with a " + (mark == '.' ? "comma" : "point") + " between thousands, as in " + thousands
                            + ".");
        }
    }

    private void noteAssumptions(Found found, Type type) {
        DateEvidence dates = found.profile().dates;
        if (dates.shortYear != null) {
            note(
                    found,
                    "has two-digit years, as in " + dates.shortYear + ". They are read as "
                            + DateScanner.FIRST_SHORT_YEAR + " to " + (DateScanner.FIRST_SHORT_YEAR + 99) + ".");
        }
        if (type.is(Type.Kind.TIMESTAMPTZ) && dates.local != null && found.declared() == null) {
            note(
                    found,
                    "has values with no offset, as in " + dates.local + ". They are read as times in " + zone + ".");
        }
    }

    private Type staysText(Found found, String reason) {
        note(found, "stays text: " + reason);
        return Type.TEXT;
    }

    private void note(Found found, String message) {
        notes.accept("column " + Names.quoted(found.name()) + " " + message);
    }
}
