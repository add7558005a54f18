package dev.sluice.connectors.file.cell;

import static dev.sluice.connectors.file.cell.NumberScanner.NONE;

import dev.sluice.connectors.file.cell.Typing.Found;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import java.util.List;
import java.util.Objects;

/** How to write more values into a column so that they look like those it has. */
public record Spelling(char decimalMark, DateSpelling dates) {
    public static final Spelling ISO = new Spelling('.', DateSpelling.ISO);

    /** The column's own spelling or, where it has no such values yet, that of the other columns. */
    public static Spelling of(ColumnPlan plan, Found found, List<Found> all, String fileName) {
        Type type = plan.column().type();
        if (type.isNumber()) {
            NumberEvidence numbers = found.profile().numbers;
            if (numbers.isMixed()) {
                throw refusal(found, fileName, "mixes decimal points with decimal commas");
            }
            // New decimals would settle what the old values mean for every later reader, on no evidence.
            boolean unproven = numbers.mark() == NONE && Typing.fileMark(all) == NONE && !numbers.looksLikeCounts();
            boolean doubtful = numbers.thousands(plan.mark()) != null || (plan.pointByDefault() && plan.mark() == ',');
            if (unproven && doubtful && numbers.open() != null && !type.is(Type.Kind.INTEGER)) {
                throw refusal(found, fileName, "has " + numbers.open() + ", which may have decimals or thousands");
            }
            char mark = plan.mark() == NONE ? Typing.fileMark(all) : plan.mark();
            return new Spelling(mark == NONE ? '.' : mark, DateSpelling.ISO);
        }
        return type.isDated() ? new Spelling('.', dates(found, all, fileName)) : ISO;
    }

    private static DateSpelling dates(Found found, List<Found> all, String fileName) {
        DateEvidence dates = found.profile().dates;
        if (dates.isEmpty()) {
            // Only a dotted date is sure to read back with no other row to show its order.
            return all.stream()
                    .filter(other ->
                            other.declared() == null || other.declared().type().isDated())
                    .map(other -> other.profile().dates.spelling())
                    .filter(Objects::nonNull)
                    .filter(other -> other.separator() == '.' && other.dayFirst() && !other.shortYear())
                    .findFirst()
                    .orElse(DateSpelling.ISO);
        }
        if (dates.isMixed() || dates.undecided() != null) {
            throw refusal(found, fileName, "has dates that do not show one order of day and month");
        }
        DateSpelling spelling = dates.spelling();
        if (spelling == null) {
            throw refusal(found, fileName, "spells its dates with words");
        }
        return spelling;
    }

    private static SluiceException refusal(Found found, String fileName, String problem) {
        return SluiceException.data(
                "cannot append to " + fileName + " in its own spelling: column " + Names.quoted(found.name()) + " "
                        + problem + ". Write that column as text, or write to another file.");
    }
}
