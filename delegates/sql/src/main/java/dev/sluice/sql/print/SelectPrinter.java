package dev.sluice.sql.print;

import static dev.sluice.sql.print.Layout.BREAK;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.sql.Names;
import dev.sluice.sql.Type;
import dev.sluice.sql.bind.Joins;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints one select, a clause to a line. */
final class SelectPrinter implements ExpressionPrinter.Scope {
    private final @Nullable SelectPrinter around;
    private final Dialect dialect;
    private final Select select;
    private final UnaryOperator<String> cteNames;
    private final Map<String, String> aliases = new HashMap<>();
    private final ExpressionPrinter expressions;

    /** @param cteNames gives the quoted name for a relation's id */
    SelectPrinter(Dialect dialect, Select select, UnaryOperator<String> cteNames, @Nullable SelectPrinter around) {
        this.around = around;
        this.dialect = dialect;
        this.select = select;
        this.cteNames = cteNames;
        for (Relation.Input input : select.inputs()) {
            String alias = input.alias().isEmpty() ? cteNames.apply(input.ref().id()) : dialect.quote(input.alias());
            // A subquery's table must not hide the outer one whose columns it reads.
            boolean hides = around != null && around.aliases.values().stream().anyMatch(alias::equalsIgnoreCase);
            aliases.put(
                    input.alias(),
                    hides
                            ? dialect.quote("inner_" + aliases.size() + "_"
                                    + input.ref().id())
                            : alias);
        }
        this.expressions = new ExpressionPrinter(dialect, this);
    }

    @Override
    public String table(String alias, boolean outer) {
        return requireNonNull((outer ? requireNonNull(around) : this).aliases.get(alias));
    }

    @Override
    public String subquery(Select inner) {
        return "(" + Layout.indented(new SelectPrinter(dialect, inner, cteNames, this).print()) + BREAK + ")";
    }

    /** An output, with its name where the value does not already end in it. */
    static String named(String value, String name, boolean same) {
        return same ? value : value + " as " + name;
    }

    static String selectList(boolean distinct, List<String> outputs) {
        return (distinct ? "select distinct" : "select") + Layout.indented(String.join("," + BREAK, outputs));
    }

    String print() {
        StringBuilder sql = new StringBuilder(selectList(
                select.distinct(), select.outputs().stream().map(this::output).toList()));
        if (select.from() != null) {
            sql.append(BREAK + "from ").append(input(select.from()));
        }
        List<String> existence = new ArrayList<>();
        select.joins().forEach(join -> join(join, sql, existence));
        if (select.where() != null) {
            sql.append(BREAK + "where ").append(expressions.condition(select.where(), existence));
        } else if (!existence.isEmpty()) {
            sql.append(BREAK + "where ").append(String.join(" and ", existence));
        }
        if (select.grouping() != null) {
            grouping(select.grouping(), sql);
        }
        ordering(select.ordering(), sql);
        return sql.toString();
    }

    /** ClickHouse names a column of a join after its table, unless it is told the name. */
    private String output(Select.Output output) {
        boolean same = select.joins().isEmpty()
                && output.value() instanceof Expr.ColumnRef column
                && column.name().equals(output.name());
        List<String> outerColumns = new ArrayList<>();
        output.value().walk(part -> {
            if (part instanceof Expr.Subquery subquery) {
                subquery.select().outerColumns().forEach(column -> outerColumns.add(expressions.print(column)));
            }
        });
        String value = expressions.print(output.value());
        return named(
                outerColumns.isEmpty() ? value : dialect.withCorrelated(value, outerColumns),
                dialect.quote(output.name()),
                same);
    }

    private String input(Relation.Input input) {
        String name = cteNames.apply(input.ref().id());
        String alias = requireNonNull(aliases.get(input.alias()));
        if (!mayBeUnmatched(input) || dialect.nullable(Type.TEXT).isEmpty()) {
            return named(name, alias, name.equals(alias));
        }
        Set<String> read = requireNonNull(select.reads().get(input.ref().id()));
        List<String> columns = input.ref().columns().stream()
                .filter(column -> read.contains(column.name()))
                .map(column -> named(
                        dialect.nullable(column.type())
                                .orElse("{0}")
                                .replace("{0}", name + "." + dialect.quote(column.name())),
                        dialect.quote(column.name()),
                        false))
                .toList();
        return "(select " + (columns.isEmpty() ? "1" : String.join(", ", columns)) + " from " + name + ") as " + alias;
    }

    private boolean mayBeUnmatched(Relation.Input input) {
        int position = select.inputs().indexOf(input);
        return IntStream.range(0, select.joins().size())
                .anyMatch(i -> switch (select.joins().get(i).type()) {
                    case LEFT -> position == i + 1;
                    case RIGHT -> position <= i;
                    case FULL -> position <= i + 1;
                    default -> false;
                });
    }

    private void join(Select.Join join, StringBuilder sql, List<String> existence) {
        boolean anti = join.type() == Select.JoinType.ANTI;
        String on = join.on() == null ? "" : expressions.condition(join.on(), missingKey(join, join.on()));
        Optional<String> keyword = join.type().filtersOnly()
                ? dialect.filteringJoin(anti)
                : Optional.of(Names.fold(join.type().name()) + " join");
        if (keyword.isPresent()) {
            sql.append(BREAK).append(keyword.get()).append(' ').append(input(join.input()));
            sql.append(on.isEmpty() ? "" : Layout.indented("on " + on));
        } else {
            String query = "select 1" + BREAK + "from " + input(join.input()) + BREAK + "where " + on;
            existence.add((anti ? "not " : "") + "exists (" + Layout.indented(query) + BREAK + ")");
        }
    }

    /** An equality that always holds, for a database that cannot run this join without one. */
    private List<String> missingKey(Select.Join join, Expr on) {
        Map<Boolean, Expr> sides = new HashMap<>();
        on.walk(part -> {
            if (part instanceof Expr.ColumnRef column) {
                sides.putIfAbsent(column.table().equals(join.input().alias()), column);
            }
        });
        boolean needsKey = join.type() != Select.JoinType.INNER && sides.size() == 2 && !Joins.hasKey(on, join.input());
        return needsKey
                ? dialect
                        .alwaysEqual(
                                expressions.print(requireNonNull(sides.get(false))),
                                expressions.print(requireNonNull(sides.get(true))))
                        .stream()
                        .toList()
                : List.of();
    }

    private void grouping(Select.Grouping grouping, StringBuilder sql) {
        if (!grouping.keys().isEmpty()) {
            sql.append(BREAK + "group by ")
                    .append(grouping.keys().stream().map(expressions::print).collect(joining(", ")));
        }
        if (grouping.having() != null) {
            sql.append(BREAK + "having ").append(expressions.condition(grouping.having(), List.of()));
        }
    }

    private void ordering(Select.Ordering ordering, StringBuilder sql) {
        if (!ordering.keys().isEmpty()) {
            sql.append(BREAK + "order by ").append(expressions.sortKeys(ordering.keys()));
        }
        if (ordering.limit() != null) {
            sql.append(BREAK + "limit ").append(ordering.limit());
        }
        if (ordering.offset() > 0) {
            sql.append(BREAK + "offset ").append(ordering.offset());
        }
    }
}
