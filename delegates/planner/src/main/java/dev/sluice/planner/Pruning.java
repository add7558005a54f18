package dev.sluice.planner;

import dev.sluice.connectors.file.FileRows;
import dev.sluice.sql.Column;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The relations behind a result, each cut to the columns that something reads.
 *
 * @param unread columns that nothing reads but that can fail, by their relation's id; they have to be computed all the same
 */
record Pruning(List<Plan.Node> nodes, Map<String, List<String>> unread) {
    static Pruning of(List<Plan.Node> all) {
        Plan.Node root = all.get(all.size() - 1);
        Map<String, Set<String>> wanted = new HashMap<>();
        wanted.put(root.id(), new HashSet<>(Column.names(root.columns())));
        Map<String, List<String>> unread = new LinkedHashMap<>();
        Deque<Plan.Node> pruned = new ArrayDeque<>();
        for (int i = all.size() - 1; i >= 0; i--) {
            Plan.Node node = all.get(i);
            Set<String> names = wanted.get(node.id());
            if (names == null) {
                // Only the subquery of a column that is left out read it.
                continue;
            }
            List<String> fallible =
                    fallibleColumns(node).filter(name -> !names.contains(name)).toList();
            if (!fallible.isEmpty()) {
                unread.put(node.id(), fallible);
                names.addAll(fallible);
            }
            pruned.addFirst(node.with(keeping(node.content(), names)));
            pruned.getFirst()
                    .reads()
                    .forEach((id, columns) ->
                            wanted.computeIfAbsent(id, key -> new HashSet<>()).addAll(columns));
        }
        return new Pruning(List.copyOf(pruned), unread);
    }

    private static Stream<String> fallibleColumns(Plan.Node node) {
        return Stream.ofNullable(node.select())
                .flatMap(select -> select.outputs().stream())
                .filter(output -> output.value().canFail())
                .map(Select.Output::name);
    }

    private static Plan.Content keeping(Plan.Content content, Set<String> names) {
        if (content instanceof Plan.Sql sql) {
            return new Plan.Sql(sql.relation().keeping(names), sql.database());
        }
        FileRows rows = ((Plan.File) content).rows();
        List<String> kept = Relation.kept(Column.names(rows.columns()), Function.identity(), names);
        return kept.size() == rows.columns().size() ? content : new Plan.File(rows.only(kept));
    }
}
