package dev.sluice.planner;

import static java.util.Objects.requireNonNull;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.sql.Column;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.sql.print.QueryPrinter;
import dev.sluice.sql.tree.Query;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Decides where each relation runs, and makes the statements. Work runs where its inputs are. Where they are in
 * different places it runs at the meeting place, and work on files alone runs in DuckDB.
 */
final class Placement {
    /** Brings rows into a table of another database. */
    interface Mover {
        TableName move(Site rows, Database to);
    }

    private final Supplier<Database> meetingPlace;
    private final Supplier<Database> fileEngine;
    private final Mover mover;
    private final Map<String, Plan.Node> nodes = new HashMap<>();

    /** Holds no entry for files, nor for constants, which go into whichever statement reads them. */
    private final Map<String, Database> homes = new HashMap<>();

    private final Map<List<Object>, Plan.Node> moved = new HashMap<>();

    Placement(Supplier<Database> meetingPlace, Supplier<Database> fileEngine, Mover mover) {
        this.meetingPlace = meetingPlace;
        this.fileEngine = fileEngine;
        this.mover = mover;
    }

    /** Adds a relation, after those that it reads. */
    void place(Plan.Node node) {
        List<Plan.Node> inputs = node.reads().keySet().stream().map(this::node).toList();
        Select select = node.select();
        if (select != null && inputs.size() == 1 && inputs.get(0).content() instanceof Plan.File file) {
            Optional<FileRows> streamed = StreamedSelect.of(select, file.rows());
            if (streamed.isPresent()) {
                nodes.put(node.id(), node.with(new Plan.File(streamed.get())));
                return;
            }
        }
        nodes.put(node.id(), node);
        Set<Database> places =
                inputs.stream().flatMap(input -> home(input.id()).stream()).collect(Collectors.toSet());
        boolean readsFile = inputs.stream().anyMatch(input -> input.content() instanceof Plan.File);
        if (node.content() instanceof Plan.Sql sql && sql.database() != null) {
            homes.put(node.id(), sql.database());
        } else if (readsFile && Set.of(fileEngine.get()).containsAll(places)) {
            homes.put(node.id(), fileEngine.get());
        } else if (!places.isEmpty()) {
            homes.put(
                    node.id(),
                    places.size() == 1 && !readsFile ? places.iterator().next() : meetingPlace.get());
        }
    }

    Optional<Database> home(String id) {
        return Optional.ofNullable(homes.get(id));
    }

    Plan.Node node(String id) {
        return requireNonNull(nodes.get(id), id);
    }

    /** The statement or stream for a relation. Inputs that are elsewhere are moved first, each only once. */
    Site site(String id) {
        Plan.Node root = node(id);
        if (root.content() instanceof Plan.File file) {
            return new Site.InFile(file.rows());
        }
        Database database = home(id).orElseGet(meetingPlace);
        Set<Type> carriedAsText = new HashSet<>();
        List<Plan.Node> statement = Plan.reached(id, each -> {
            Plan.Node node = node(each);
            if (node.content() instanceof Plan.Sql
                    && home(each).orElse(database).equals(database)) {
                return node;
            }
            node.columns().stream()
                    .map(Column::type)
                    .filter(type -> type.is(Type.Kind.OTHER))
                    .forEach(carriedAsText::add);
            return broughtTo(database, node);
        });
        Set<String> fenced = Fences.among(statement);
        Query query = new Query(statement.stream()
                .map(node -> new Query.Part(
                        node.id(), node.name(), ((Plan.Sql) node.content()).relation(), fenced.contains(node.id())))
                .toList());
        List<Column> columns = query.columns().stream()
                .map(column -> carriedAsText.contains(column.type()) ? new Column(column.name(), Type.TEXT) : column)
                .toList();
        boolean summarizes = statement.stream().anyMatch(Placement::maySummarize);
        return new Site.InDatabase(
                database, new QueryRows(QueryPrinter.print(query, database.dialect()), columns, summarizes));
    }

    private static boolean maySummarize(Plan.Node node) {
        Relation relation = ((Plan.Sql) node.content()).relation();
        return relation instanceof Relation.NativeQuery
                || (relation instanceof Select select && select.grouping() != null);
    }

    private Plan.Node broughtTo(Database database, Plan.Node node) {
        List<Object> key = List.of(node.id(), database);
        Plan.Node staged = moved.get(key);
        if (staged == null) {
            TableName table = mover.move(site(node.id()), database);
            staged = node.with(new Plan.Sql(
                    new Relation.Scan(
                            table,
                            node.columns().stream().map(Relation.Field::plain).toList()),
                    database));
            moved.put(key, staged);
        }
        return staged;
    }
}
