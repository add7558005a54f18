package dev.sluice.sql.syntax;

import dev.sluice.sql.Names;
import dev.sluice.sql.TableName;
import dev.sluice.sql.tree.Relation.SetOperation.Operator;
import dev.sluice.sql.tree.Select.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses whole queries. */
final class QueryParser {
    private final Tokens tokens;
    private final ExpressionParser expressions;

    QueryParser(Tokens tokens) {
        this.tokens = tokens;
        this.expressions = new ExpressionParser(tokens);
    }

    QuerySyntax query() {
        int visible = tokens.ctes().size();
        List<QuerySyntax.With> with = tokens.take("with") ? tokens.list(this::with) : List.of();
        QuerySyntax.Body body = combination(this::intersection, Operator.UNION, Operator.EXCEPT);
        List<QuerySyntax.Sort> order = expressions.orderBy();
        Long limit = tokens.take("limit") ? tokens.wholeNumber() : null;
        long offset = tokens.take("offset") ? tokens.wholeNumber() : 0;
        tokens.ctes().subList(visible, tokens.ctes().size()).clear();
        return new QuerySyntax(with, body, order, limit, offset);
    }

    static TableName tableName(Tokens tokens) {
        String first = tokens.anyName("a table");
        return tokens.take(".") ? new TableName(first, tokens.anyName("a table")) : new TableName(null, first);
    }

    private QuerySyntax.With with() {
        String name = tokens.anyName("a name");
        List<String> columns = columnNames();
        tokens.expect("as");
        QuerySyntax query = tokens.bracketed(this::query);
        tokens.ctes().add(Names.fold(name));
        return new QuerySyntax.With(name, columns, query);
    }

    private List<String> columnNames() {
        return tokens.peek().is("(")
                ? tokens.bracketed(() -> tokens.list(() -> tokens.anyName("a column")))
                : List.of();
    }

    private QuerySyntax.Body intersection() {
        return combination(this::term, Operator.INTERSECT);
    }

    private QuerySyntax.Body combination(Supplier<QuerySyntax.Body> operand, Operator... operators) {
        QuerySyntax.Body left = operand.get();
        while (true) {
            Token token = tokens.peek();
            Optional<Operator> operator =
                    Stream.of(operators).filter(each -> token.is(each.name())).findFirst();
            if (operator.isEmpty()) {
                return left;
            }
            tokens.next();
            tokens.link();
            boolean all = !tokens.take("distinct") && tokens.take("all");
            left = new QuerySyntax.Combination(token.at(), operator.get(), all, left, operand.get());
        }
    }

    private QuerySyntax.Body term() {
        if (tokens.peek().is("(")) {
            return new QuerySyntax.Bracketed(tokens.bracketed(this::query));
        }
        if (!tokens.take("select")) {
            throw tokens.error("portable SQL is a query that starts with select or with."
                    + " Other statements need the database's own SQL: an execute step, or query --native.");
        }
        boolean distinct = tokens.take("distinct");
        List<Syntax.Item> items = tokens.list(expressions::item);
        QuerySyntax.From from = tokens.take("from") ? from() : null;
        List<QuerySyntax.Join> joins = new ArrayList<>();
        for (JoinType type; from != null && (type = joinType()) != null; ) {
            QuerySyntax.From right = from();
            List<String> using = (type != JoinType.CROSS && tokens.take("using")) ? columnNames() : List.of();
            boolean hasCondition = type != JoinType.CROSS && using.isEmpty();
            if (hasCondition) {
                tokens.expect("on");
            }
            joins.add(new QuerySyntax.Join(type, right, hasCondition ? expressions.expression() : null, using));
        }
        Syntax where = tokens.take("where") ? expressions.expression() : null;
        List<Syntax> groupBy = tokens.take("group", "by") ? tokens.list(expressions::expression) : List.of();
        Syntax having = tokens.take("having") ? expressions.expression() : null;
        return new QuerySyntax.Core(distinct, items, from, joins, where, groupBy, having);
    }

    private @Nullable JoinType joinType() {
        if (tokens.take(",") || tokens.take("cross", "join")) {
            return JoinType.CROSS;
        } else if (tokens.take("join") || tokens.take("inner", "join")) {
            return JoinType.INNER;
        }
        for (JoinType outer : List.of(JoinType.LEFT, JoinType.RIGHT, JoinType.FULL)) {
            if (tokens.take(outer.name(), "join") || tokens.take(outer.name(), "outer", "join")) {
                return outer;
            }
        }
        return null;
    }

    private QuerySyntax.From from() {
        int at = tokens.peek().at();
        if (tokens.peek().is("(")) {
            QuerySyntax query = tokens.bracketed(this::query);
            return new QuerySyntax.Subquery(at, query, alias("subquery"), columnNames());
        }
        TableName name = tableName(tokens);
        if (name.schema() != null || !tokens.ctes().contains(Names.fold(name.name()))) {
            tokens.tables().add(name);
        }
        return new QuerySyntax.Table(at, name, alias(name.name()));
    }

    /** A join keyword that this grammar lacks must not pass for an alias, which would make it a plain join. */
    private String alias(String otherwise) {
        if (Stream.of("natural", "semi", "anti", "asof").anyMatch(tokens.peek()::is)) {
            throw tokens.error("a " + Names.fold(tokens.peek().text()) + " join is not supported in a query.");
        }
        return Objects.requireNonNullElse(tokens.alias(), otherwise);
    }
}
