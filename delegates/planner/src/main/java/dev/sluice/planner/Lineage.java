package dev.sluice.planner;

import static java.util.Objects.requireNonNull;

import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Select;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Traces columns back to the sources whose values they are made from. What only chooses rows does not count. */
final class Lineage {
    private final Map<String, Map<String, Set<String>>> byNode = new HashMap<>();

    private Lineage() {}

    /** @param nodes in order; the answer is for the last */
    static Map<String, Set<String>> of(List<Plan.Node> nodes) {
        Lineage lineage = new Lineage();
        Map<String, Set<String>> last = Map.of();
        for (Plan.Node node : nodes) {
            last = new LinkedHashMap<>();
            List<Column> columns = node.columns();
            for (int i = 0; i < columns.size(); i++) {
                last.put(
                        columns.get(i).name(),
                        lineage.origins(node, columns.get(i).name(), i));
            }
            lineage.byNode.put(node.id(), last);
        }
        return last;
    }

    private Set<String> origins(Plan.Node node, String column, int position) {
        Select select = node.select();
        if (select == null && node.reads().isEmpty()) {
            return Set.of(Names.typed(node.name()) + "." + Names.typed(column));
        }
        Set<String> origins = new TreeSet<>();
        if (select == null) {
            node.reads().keySet().forEach(part -> origins.addAll(of(part, column)));
        } else {
            collect(select, select.outputs().get(position).value(), origins);
        }
        return origins;
    }

    private void collect(Select select, Expr value, Set<String> origins) {
        value.walk(part -> {
            if (part instanceof Expr.ColumnRef column) {
                select.inputs().stream()
                        .filter(input -> input.alias().equals(column.table()))
                        .forEach(input -> origins.addAll(of(input.ref().id(), column.name())));
            } else if (part instanceof Expr.Subquery subquery) {
                collect(subquery.select(), subquery.select().outputs().get(0).value(), origins);
            }
        });
    }

    private Set<String> of(String id, String column) {
        return requireNonNull(requireNonNull(byNode.get(id)).get(column));
    }
}
