package dev.sluice.sql.print;

import static java.util.stream.Collectors.joining;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.function.Precedence;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints expressions, with brackets only where they are needed. */
final class ExpressionPrinter {
    /** Guards repeat their operands, so deep nesting of casts can multiply the text. */
    private static final int LONGEST_SQL = 2_000_000;

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(?:over|([0-9]+)(\\*?))}");
    private static final List<String> OPENINGS = List.of("(", ", ", "[", "(distinct ");
    private static final List<String> CLOSINGS = List.of(")", ",", "]", " as ");

    private record Printed(String sql, Precedence precedence) {
        String above(Precedence level) {
            return precedence.compareTo(level) > 0 || precedence == Precedence.ATOM ? sql : "(" + sql + ")";
        }
    }

    private final Dialect dialect;
    private final Scope scope;

    /** What an expression needs of the select that it stands in. */
    interface Scope {
        /** The quoted alias of a column's table. */
        String table(String alias, boolean outer);

        /** A select inside this one, in brackets. */
        String subquery(Select select);
    }

    ExpressionPrinter(Dialect dialect, Scope scope) {
        this.dialect = dialect;
        this.scope = scope;
    }

    String print(Expr expression) {
        return printed(expression).sql();
    }

    String sortKeys(List<Select.SortKey> keys) {
        return keys.stream()
                .map(key ->
                        dialect.codePointOrder(atom(key.value()), key.value().type())
                                + (key.descending() ? " desc" : "")
                                + (key.nullsFirst() ? " nulls first" : " nulls last"))
                .collect(joining(", "));
    }

    private String atom(Expr expression) {
        return printed(expression).above(Precedence.ATOM);
    }

    /** A condition with each of its conjuncts on a line. */
    String condition(Expr condition, List<String> more) {
        List<Expr> conjuncts = Calls.conjuncts(condition);
        List<String> lines = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            lines.add(
                    conjuncts.size() + more.size() == 1
                            ? print(conjunct)
                            : printed(conjunct).above(Precedence.AND));
        }
        lines.addAll(more);
        return lines.get(0)
                + lines.stream()
                        .skip(1)
                        .map(line -> Layout.indented("and " + line))
                        .collect(joining());
    }

    private Printed printed(Expr expression) {
        Printed printed;
        if (expression instanceof Expr.ColumnRef column) {
            printed = column(column, false);
        } else if (expression instanceof Expr.OuterRef outer) {
            printed = column(outer.column(), true);
        } else if (expression instanceof Expr.Subquery subquery) {
            printed = subquery(subquery);
        } else if (expression instanceof Expr.Literal literal) {
            String sql = dialect.literal(literal.value(), literal.type());
            printed = new Printed(sql, sql.startsWith("-") ? Precedence.SUM : Precedence.ATOM);
        } else if (expression instanceof Expr.Cast cast) {
            printed = new Printed(dialect.casts().spell(cast, atom(cast.operand())), Precedence.ATOM);
        } else if (expression instanceof Expr.Case choice) {
            printed = new Printed(choice(choice), Precedence.ATOM);
        } else {
            printed = call((Expr.Call) expression);
        }
        if (printed.sql().length() > LONGEST_SQL) {
            throw SluiceException.invalid(
                    "an expression needs more than 2 million characters of SQL. Split it over several steps.");
        }
        return printed;
    }

    private Printed column(Expr.ColumnRef column, boolean outer) {
        return new Printed(scope.table(column.table(), outer) + "." + dialect.quote(column.name()), Precedence.ATOM);
    }

    private Printed subquery(Expr.Subquery subquery) {
        String query = scope.subquery(subquery.select());
        if (subquery.left() == null) {
            boolean exists = subquery.kind() == Expr.Subquery.Kind.EXISTS;
            return exists ? new Printed("exists " + query, Precedence.COMPARISON) : new Printed(query, Precedence.ATOM);
        }
        String left = printed(subquery.left()).above(Precedence.COMPARISON);
        if (subquery.kind() == Expr.Subquery.Kind.IN_FILTER || dialect.inKnowsNull()) {
            return new Printed(left + " in " + query, Precedence.COMPARISON);
        }
        String nulls =
                "maxOrNull(" + dialect.quote(subquery.select().outputs().get(0).name()) + " is null)";
        String anyNull = "(select " + nulls + " from " + query + ")";
        return new Printed(
                "case when " + left + " in " + query + " then true when " + anyNull + " is null then false when " + left
                        + " is not null and " + anyNull + " = 0 then false end",
                Precedence.ATOM);
    }

    private String window(Window window) {
        List<String> clauses = new ArrayList<>();
        if (!window.partition().isEmpty()) {
            clauses.add("partition by "
                    + window.partition().stream().map(this::print).collect(joining(", ")));
        }
        if (!window.order().isEmpty()) {
            clauses.add("order by " + sortKeys(window.order()));
        }
        Window.Frame frame = window.frame();
        if (frame != null) {
            clauses.add((frame.rows() ? "rows" : "range") + " between " + end(frame.from(), "preceding") + " and "
                    + end(frame.to(), "following"));
        }
        return " over (" + String.join(" ", clauses) + ")";
    }

    private static String end(@Nullable Long rows, String unboundedSide) {
        return rows == null
                ? "unbounded " + unboundedSide
                : rows == 0 ? "current row" : rows < 0 ? -rows + " preceding" : rows + " following";
    }

    private String choice(Expr.Case choice) {
        StringBuilder sql = new StringBuilder("case");
        for (Expr.When arm : choice.arms()) {
            sql.append(Layout.indented("when " + print(arm.condition()) + " then " + print(arm.result())));
        }
        Expr otherwise = choice.otherwise();
        if (otherwise != null) {
            sql.append(Layout.indented("else " + print(otherwise)));
        }
        return sql + Layout.BREAK + "end";
    }

    private Printed call(Expr.Call call) {
        List<Printed> operands = new ArrayList<>();
        for (Expr operand : call.operands()) {
            operands.add(printed(operand));
        }
        String template = call.function().template(call, dialect);
        Precedence level = call.function().precedence();
        String sql = PLACEHOLDER.matcher(template).replaceAll(match -> {
            if (match.group(1) == null) {
                return Matcher.quoteReplacement(call.over() == null ? "" : window(call.over()));
            }
            int index = Integer.parseInt(match.group(1));
            return Matcher.quoteReplacement(
                    match.group(2).isEmpty()
                            ? operand(operands.get(index), level, template, match.start(), match.end())
                            : operands.stream().skip(index).map(Printed::sql).collect(joining(", ")));
        });
        return new Printed(sql, level);
    }

    private static String operand(Printed operand, Precedence level, String template, int start, int end) {
        boolean enclosed = OPENINGS.stream().anyMatch(opening -> template.startsWith(opening, start - opening.length()))
                && CLOSINGS.stream().anyMatch(closing -> template.startsWith(closing, end));
        if (template.startsWith(" collate", end)) {
            return operand.above(Precedence.ATOM);
        }
        boolean leftOfItsOwnKind = start == 0
                && operand.precedence() == level
                && level != Precedence.COMPARISON
                && level != Precedence.ATOM;
        return enclosed || leftOfItsOwnKind ? operand.sql() : operand.above(level);
    }
}
