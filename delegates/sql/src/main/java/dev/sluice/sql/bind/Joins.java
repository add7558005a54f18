package dev.sluice.sql.bind;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** The rules of joining. */
public final class Joins {
    private Joins() {}

    /** The condition, provided that every database can join on it. */
    public static Expr condition(Select.JoinType type, Relation.Input right, Expr on) {
        if (type == Select.JoinType.FULL && !(on instanceof Expr.Literal) && !hasKey(on, right)) {
            throw SluiceException.invalid("a full join needs an equality between its two sides, such as l.id = r.id,"
                    + " since not every database can run it without one.");
        }
        return on;
    }

    /** Whether the condition requires something of the left side to equal something of the right. */
    public static boolean hasKey(Expr on, Relation.Input right) {
        return Calls.conjuncts(on).stream().anyMatch(conjunct -> isKey(conjunct, right.alias()));
    }

    private static boolean isKey(Expr conjunct, String right) {
        if (!(conjunct instanceof Expr.Call call && call.function().name().equals("="))) {
            return false;
        }
        return Set.of(Set.of(true), Set.of(false))
                .equals(call.operands().stream()
                        .map(operand -> sides(operand, right))
                        .collect(Collectors.toSet()));
    }

    /** True for the right side and false for the left, as far as the value reads them. */
    private static Set<Boolean> sides(Expr value, String right) {
        Set<Boolean> sides = new HashSet<>();
        value.walk(part -> {
            if (part instanceof Expr.ColumnRef column) {
                sides.add(column.table().equals(right));
            }
        });
        return sides;
    }
}
