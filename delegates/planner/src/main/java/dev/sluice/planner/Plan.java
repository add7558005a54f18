package dev.sluice.planner;

import static java.util.Objects.requireNonNull;

import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.sql.Column;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Relation.Ref;
import dev.sluice.sql.tree.Select;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Relations that have been described and not yet computed. Each comes after those that it reads. */
public final class Plan {
    /**
     * @param name for its CTE
     * @param owner who is blamed when it fails
     */
    record Node(String id, int position, String name, String owner, Content content) {
        List<Column> columns() {
            return content instanceof File file
                    ? file.rows().columns()
                    : ((Sql) content).relation().columns();
        }

        Map<String, Set<String>> reads() {
            return content instanceof Sql sql ? sql.relation().reads() : Map.of();
        }

        @Nullable
        Select select() {
            return content instanceof Sql sql && sql.relation() instanceof Select select ? select : null;
        }

        Node with(Content other) {
            return new Node(id, position, name, owner, other);
        }
    }

    sealed interface Content {}

    /** @param database where its table is, or null for a relation that can be computed anywhere */
    record Sql(Relation relation, @Nullable Database database) implements Content {}

    record File(FileRows rows) implements Content {}

    private final Map<String, Node> nodes = new HashMap<>();

    /** A relation over earlier ones, or over constants. */
    public Ref computed(String name, String owner, Relation relation) {
        return add(name, owner, new Sql(relation, null));
    }

    /** A table or a native query. */
    public Ref stored(String name, String owner, Database database, Relation relation) {
        return add(name, owner, new Sql(relation, database));
    }

    public Ref file(String name, String owner, FileRows rows) {
        return add(name, owner, new File(rows));
    }

    /** For each of a relation's columns, the columns of sources that its values are made from, as {@code source.column}. */
    public Map<String, Set<String>> lineage(Ref rows) {
        return Lineage.of(upTo(rows.id()));
    }

    private Ref add(String name, String owner, Content content) {
        Node node = new Node("r" + nodes.size(), nodes.size(), name, owner, content);
        nodes.put(node.id(), node);
        return new Ref(node.id(), node.columns());
    }

    /** The relation and all that it reads, in order. */
    List<Node> upTo(String id) {
        return reached(id, each -> requireNonNull(nodes.get(each)));
    }

    static List<Node> reached(String id, Function<String, Node> lookup) {
        Map<String, Node> found = new HashMap<>();
        Deque<String> open = new ArrayDeque<>(List.of(id));
        while (!open.isEmpty()) {
            String next = open.pop();
            if (!found.containsKey(next)) {
                Node node = lookup.apply(next);
                found.put(next, node);
                open.addAll(node.reads().keySet());
            }
        }
        return found.values().stream()
                .sorted(Comparator.comparingInt(Node::position))
                .toList();
    }
}
