package dev.sluice.sql.print;

import static dev.sluice.sql.print.Layout.BREAK;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.sql.Names;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Prints one select, a clause to a line. */
final class SelectPrinter {
    private final Dialect dialect;
    private final Select select;
    private final UnaryOperator<String> cteNames;
    private final Map<String, String> aliases = new HashMap<>();
    private final ExpressionPrinter expressions;

    /** @param cteNames gives the quoted name for a relation's id */
    SelectPrinter(Dialect dialect, Select select, UnaryOperator<String> cteNames) {
        this.dialect = dialect;
        this.select = select;
        this.cteNames = cteNames;
        for (Relation.Input input : select.inputs()) {
            aliases.put(
                    input.alias(),
                    input.alias().isEmpty() ? cteNames.apply(input.ref().id()) : dialect.quote(input.alias()));
        }
        this.expressions = new ExpressionPrinter(dialect, alias -> requireNonNull(aliases.get(alias)));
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
        return named(expressions.print(output.value()), dialect.quote(output.name()), same);
    }

    private String input(Relation.Input input) {
        String name = cteNames.apply(input.ref().id());
        String alias = requireNonNull(aliases.get(input.alias()));
        return named(name, alias, name.equals(alias));
    }

    private void join(Select.Join join, StringBuilder sql, List<String> existence) {
        boolean anti = join.type() == Select.JoinType.ANTI;
        String on = join.on() == null ? "" : expressions.condition(join.on(), List.of());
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
            sql.append(BREAK + "order by ")
                    .append(ordering.keys().stream().map(this::sortKey).collect(joining(", ")));
        }
        if (ordering.limit() != null) {
            sql.append(BREAK + "limit ").append(ordering.limit());
        }
        if (ordering.offset() > 0) {
            sql.append(BREAK + "offset ").append(ordering.offset());
        }
    }

    private String sortKey(Select.SortKey key) {
        return dialect.codePointOrder(expressions.atom(key.value()), key.value().type())
                + (key.descending() ? " desc" : "")
                + (key.nullsFirst() ? " nulls first" : " nulls last");
    }
}
