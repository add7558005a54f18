package dev.sluice.sql.bind;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.function.Coercions;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Select;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules of grouping. */
public final class Groups {
    private final List<Expr> keys;

    public Groups(List<Expr> keys) {
        this.keys = keys;
    }

    /** A value that rows can be grouped by. */
    public static Expr key(Expr value) {
        Coercions.requireComparable(value.type());
        return Binder.onOneRow(Binder.withoutWindow(value));
    }

    /** One of each set of equal rows. */
    public static Select distinct(Select rows) {
        rows.columns().forEach(column -> Coercions.requireComparable(column.type()));
        return new Select(
                rows.from(), rows.joins(), rows.where(), rows.grouping(), rows.outputs(), true, rows.ordering());
    }

    /** The value, provided that a group has only one of it. */
    public Expr perGroup(Expr value) {
        if (keys.contains(value) || value.isAggregate()) {
            return value;
        } else if (value instanceof Expr.ColumnRef column) {
            throw SluiceException.invalid("column " + Names.quoted(column.name())
                    + " has many values in a group. Group by it, or put it in an aggregate such as sum or max.");
        }
        value.parts().forEach(this::perGroup);
        return value;
    }

    /**
     * The grouping to print. A constant key would be taken for a position, so it is left out; where every key is,
     * a condition keeps the rule that no rows make no groups.
     */
    public Select.Grouping grouping(@Nullable Expr having, Calls calls) {
        List<Expr> varying = keys.stream().filter(Groups::varies).distinct().toList();
        if (!varying.isEmpty()) {
            return new Select.Grouping(varying, having);
        } else if (keys.isEmpty()) {
            return new Select.Grouping(List.of(), having);
        }
        Expr anyRow = calls.call(">", List.of(calls.call("count", List.of()), Expr.Literal.of(0L)));
        return new Select.Grouping(List.of(), having == null ? anyRow : calls.call("and", List.of(anyRow, having)));
    }

    static boolean varies(Expr value) {
        return value.aggregates() || value.hasWindow() || value.contains(Expr.ColumnRef.class::isInstance);
    }
}
