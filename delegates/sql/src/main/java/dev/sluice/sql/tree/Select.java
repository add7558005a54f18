package dev.sluice.sql.tree;

import static java.util.Objects.requireNonNull;

import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins, filters, groups, computes and sorts, in that order.
 *
 * @param from null for one row of constants
 * @param grouping null where rows are not aggregated
 */
public record Select(
        Relation.@Nullable Input from,
        List<Join> joins,
        @Nullable Expr where,
        @Nullable Grouping grouping,
        List<Output> outputs,
        boolean distinct,
        Ordering ordering)
        implements Relation {

    public record Output(String name, Expr value) {}

    public record Join(JoinType type, Input input, @Nullable Expr on) {}

    public enum JoinType {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        CROSS,
        SEMI,
        ANTI;

        /** Whether it only chooses rows of the left side, and adds no columns. */
        public boolean filtersOnly() {
            return this == SEMI || this == ANTI;
        }
    }

    public record Grouping(List<Expr> keys, @Nullable Expr having) {
        /** All rows as one group. */
        public static final Grouping WHOLE = new Grouping(List.of(), null);
    }

    public record SortKey(Expr value, boolean descending, boolean nullsFirst) {}

    public record Ordering(List<SortKey> keys, @Nullable Long limit, long offset) {
        public static final Ordering NONE = new Ordering(List.of(), null, 0);

        public boolean cuts() {
            return limit != null || offset > 0;
        }
    }

    /** These columns of the input's rows. */
    public static Select of(Input input, List<Output> outputs) {
        return new Select(input, List.of(), null, null, outputs, false, Ordering.NONE);
    }

    public static Select all(Ref ref) {
        Input input = new Input("", ref);
        return of(input, input.outputs());
    }

    public Select with(List<Output> outputs) {
        return new Select(from, joins, where, grouping, outputs, distinct, ordering);
    }

    /** Exactly these columns: its outputs by name, or else NULL, each converted to the column's type. */
    public Select aligned(List<Column> columns, BiFunction<Expr, Type, Expr> convert) {
        return with(columns.stream()
                .map(column -> {
                    Expr value = Names.find(outputs, Output::name, column.name())
                            .map(Output::value)
                            .orElse(Expr.Literal.NULL);
                    return new Output(column.name(), convert.apply(value, column.type()));
                })
                .toList());
    }

    public Select with(Ordering ordering) {
        return new Select(from, joins, where, grouping, outputs, distinct, ordering);
    }

    public Select where(@Nullable Expr condition) {
        return new Select(from, joins, condition, grouping, outputs, distinct, ordering);
    }

    public List<Input> inputs() {
        return Stream.concat(Stream.ofNullable(from), joins.stream().map(Join::input))
                .toList();
    }

    /** The expressions that decide which rows come out. */
    public List<Expr> conditions() {
        List<Expr> all = new ArrayList<>();
        joins.forEach(join -> Optional.ofNullable(join.on()).ifPresent(all::add));
        Optional.ofNullable(where).ifPresent(all::add);
        Optional.ofNullable(grouping).map(Grouping::having).ifPresent(all::add);
        return all;
    }

    public List<Expr> expressions() {
        List<Expr> all = conditions();
        if (grouping != null) {
            all.addAll(grouping.keys());
        }
        outputs.forEach(output -> all.add(output.value()));
        ordering.keys().forEach(key -> all.add(key.value()));
        return all;
    }

    /** As a subquery, the columns that it reads of the row around it. */
    public List<Expr> outerColumns() {
        List<Expr> columns = new ArrayList<>();
        expressions()
                .forEach(expression -> expression.walk(part -> {
                    if (part instanceof Expr.OuterRef outer) {
                        columns.add(outer.column());
                    }
                }));
        return columns;
    }

    /** Whether some row of an input may not come out. */
    public boolean dropsRows() {
        return !joins.isEmpty() || !conditions().isEmpty() || ordering.cuts();
    }

    @Override
    public List<Column> columns() {
        return outputs.stream()
                .map(output -> new Column(output.name(), output.value().type()))
                .toList();
    }

    @Override
    public Select keeping(Set<String> names) {
        // With no keys, it is the aggregates among the outputs that make one row of many.
        boolean everyOutputCounts =
                distinct || (grouping != null && grouping.keys().isEmpty());
        return everyOutputCounts ? this : with(Relation.kept(outputs, Output::name, names));
    }

    @Override
    public Map<String, Set<String>> reads() {
        Map<String, Set<String>> byId = new LinkedHashMap<>();
        Map<String, Set<String>> byAlias = new HashMap<>();
        for (Input input : inputs()) {
            byAlias.put(input.alias(), byId.computeIfAbsent(input.ref().id(), id -> new HashSet<>()));
        }
        for (Expr expression : expressions()) {
            expression.walk(part -> {
                if (part instanceof Expr.ColumnRef column) {
                    requireNonNull(byAlias.get(column.table())).add(column.name());
                } else if (part instanceof Expr.Subquery subquery) {
                    subquery.select()
                            .reads()
                            .forEach((id, names) -> byId.computeIfAbsent(id, key -> new HashSet<>())
                                    .addAll(names));
                }
            });
        }
        return byId;
    }
}
