package dev.sluice.planner;

import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps the optimiser from changing which rows a cast sees. A filter before the cast has to protect it, and a filter
 * after it must not hide its failure. Statements with no such cast get no fence.
 */
final class Fences {
    private Fences() {}

    /** The ids to fence among one statement's relations, which are in order. */
    static Set<String> among(List<Plan.Node> nodes) {
        Set<String> filtered = new HashSet<>();
        for (Plan.Node node : nodes) {
            if (mayDropRows(node) || node.reads().keySet().stream().anyMatch(filtered::contains)) {
                filtered.add(node.id());
            }
        }
        Set<String> fenced = new HashSet<>();
        Set<String> filteredLater = new HashSet<>();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Plan.Node node = nodes.get(i);
            Set<String> inputs = node.reads().keySet();
            if (mayDropRows(node) || filteredLater.contains(node.id())) {
                filteredLater.addAll(inputs);
            }
            Select select = node.select();
            if (select != null
                    && filteredLater.contains(node.id())
                    && select.expressions().stream().anyMatch(Expr::canFail)) {
                fenced.add(node.id());
            }
            if (select != null && select.conditions().stream().anyMatch(Expr::canFail)) {
                inputs.stream().filter(filtered::contains).forEach(fenced::add);
            }
        }
        return fenced;
    }

    private static boolean mayDropRows(Plan.Node node) {
        Relation relation = ((Plan.Sql) node.content()).relation();
        return relation instanceof Select select
                ? select.dropsRows()
                : relation instanceof Relation.NativeQuery || relation instanceof Relation.SetOperation;
    }
}
