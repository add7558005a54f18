package dev.sluice.connectors.database;

import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import dev.sluice.sql.Values;
import dev.sluice.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One column of the rows, and the stored column that it goes into. */
public record Placement(TableName table, Column source, Slot slot) {
    private static final Set<Kind> TEXTUAL = Set.of(Kind.TEXT, Kind.UUID, Kind.JSON, Kind.OTHER);
    private static final String TAKES_NO_NULL = ": it takes no NULL. Give the rows a value, or filter them out.";

    public Placement {
        Kind from = source.type().kind();
        Kind to = slot.type().kind();
        if (from != to && from != Kind.NULL && !(TEXTUAL.contains(from) && TEXTUAL.contains(to))) {
            throw SluiceException.invalid("column " + Names.quoted(slot.name()) + " of " + table + " is "
                    + slot.nativeType().name() + ", and the rows have " + source.type() + ". Cast the column.");
        }
    }

    /** Whether an encoder can write the source's values straight into the stored column. */
    boolean encodable() {
        Kind to = slot.type().kind();
        return slot.nativeType().encodable()
                && to != Kind.OTHER
                && (source.type().is(to) || source.type().is(Kind.NULL) || to == Kind.TEXT);
    }

    /** The same column in a type that an encoder can write, from which SQL takes it further. */
    Placement spooled(NativeTypes types) {
        boolean asText = slot.type().is(Kind.OTHER)
                || !(source.type().is(slot.type().kind()) || source.type().is(Kind.NULL));
        NativeType landing = types.created(asText ? Type.TEXT : slot.type());
        NativeType named = landing.named(
                landing.type().equals(slot.type()) ? slot.nativeType().name() : landing.name());
        return new Placement(table, source, new Slot(slot.name(), named, slot.nullable(), false, false));
    }

    /** SQL that gives a query's value as the stored column takes it, or fails where it would change. */
    String guarded(NativeTypes types) {
        Dialect dialect = types.dialect();
        Type from = source.type();
        Type to = slot.type();
        String value = Layout.reference(dialect, source);
        if (to.is(Kind.OTHER) && from.equals(to)) {
            return value;
        }
        Type carried = to.is(Kind.OTHER) ? Type.TEXT : to;
        if (from.is(Kind.NULL)) {
            value = types.cast("null", carried);
        } else if (!from.is(carried.kind())) {
            value = carried.is(Kind.TEXT) ? types.text(value) : types.parse(types.text(value), carried);
        }

        // A decimal keeps its own digits until it is known to fit.
        String armType = dialect.typeName(from.is(Kind.DECIMAL) ? from : carried);
        String checked = value;
        String fits = fits(types).replace(NativeType.VALUE, value);
        if (!fits.isEmpty()) {
            checked = dialect.guarded(
                    checked,
                    armType,
                    value + " is not null and not (" + fits + ")",
                    new Dialect.Refusal(cannotHold(), types.text(value), tooNarrow()));
        }
        if (!slot.nullable()) {
            checked = dialect.guarded(
                    checked,
                    armType,
                    value + " is null",
                    new Dialect.Refusal(cannotHold(), dialect.string("NULL"), TAKES_NO_NULL));
        }
        String writing = slot.nativeType().writing();
        return writing.equals(NativeType.VALUE)
                ? types.cast(checked, carried)
                : writing.replace(NativeType.VALUE, checked);
    }

    private String fits(NativeTypes types) {
        Type from = source.type();
        Type to = slot.type();
        List<String> conditions = new ArrayList<>();
        if (from.is(Kind.DECIMAL) && !to.isUnbounded()) {
            int wholeDigits = to.precision() - to.scale();
            if (from.isUnbounded() || from.precision() - from.scale() > wholeDigits) {
                conditions.add(types.hasWholeDigits(NativeType.VALUE, wholeDigits));
            }
            if (from.isUnbounded() || from.scale() > to.scale()) {
                conditions.add("{0} = round({0}, " + to.scale() + ")");
            }
        }
        if (!slot.nativeType().fits().isEmpty()) {
            conditions.add(slot.nativeType().fits());
        }
        return String.join(" and ", conditions);
    }

    SluiceException refuseNull() {
        return refuse("NULL", TAKES_NO_NULL);
    }

    SluiceException refuse(Object value) {
        return refuse(value, tooNarrow());
    }

    /** The rest of the message starts with a colon. */
    public SluiceException refuse(Object value, String rest) {
        return SluiceException.data(cannotHold() + Values.shown(value) + rest);
    }

    private String cannotHold() {
        return "column " + Names.quoted(slot.name()) + " of " + table + " cannot hold ";
    }

    private String tooNarrow() {
        return ": it is " + slot.nativeType().name() + ". Widen the column, or round or filter out the value.";
    }
}
