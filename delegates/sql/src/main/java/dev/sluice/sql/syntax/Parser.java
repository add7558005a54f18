package dev.sluice.sql.syntax;

import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Parses the fragments of portable SQL that settings hold. Each method reads the whole text or fails. */
public final class Parser {
    private final Parameters parameters;
    private final Set<TableName> tables = new LinkedHashSet<>();

    public Parser(Parameters parameters) {
        this.parameters = parameters;
    }

    public Parameters parameters() {
        return parameters;
    }

    /** The tables that the texts parsed so far read. */
    public Set<TableName> tables() {
        return tables;
    }

    /** {@code 10}, {@code all}, or {@code "Район" 5, status 3}. A count with no name has the empty one. */
    public Map<String, Long> counts(String text) {
        Map<String, Long> counts = new LinkedHashMap<>();
        list(text, tokens -> {
            boolean alone = tokens.peek(1).is(",") || tokens.peek(1).kind() == Token.Kind.END;
            return counts.put(
                    alone ? "" : tokens.anyName("a column"),
                    tokens.take("all") ? Long.MAX_VALUE : tokens.wholeNumber());
        });
        return counts;
    }

    /** Keys as after {@code order by}. */
    public List<QuerySyntax.Sort> order(String text) {
        return list(text, tokens -> new ExpressionParser(tokens).sort());
    }

    /**
     * Expressions, each with its text as written.
     *
     * @param separators the signs that may stand between them
     */
    public Map<String, Syntax> expressions(String text, String... separators) {
        return whole(text, "\"" + separators[0] + "\" or the end", tokens -> {
            Map<String, Syntax> expressions = new LinkedHashMap<>();
            do {
                int start = tokens.peek().at();
                Syntax expression = new ExpressionParser(tokens).expression();
                expressions.put(text.substring(start, tokens.peek().at()).strip(), expression);
            } while (Stream.of(separators).anyMatch(tokens::take) && !tokens.atEnd());
            return expressions;
        });
    }

    public Syntax expression(String text) {
        return whole(text, "an operator or the end", tokens -> new ExpressionParser(tokens).expression());
    }

    public List<Syntax.Item> selectList(String text) {
        return list(text, tokens -> new ExpressionParser(tokens).item());
    }

    /** Queries separated by {@code ;}. */
    public List<QuerySyntax> queries(String text) {
        return whole(text, "\";\" or the end", tokens -> {
            List<QuerySyntax> queries = new ArrayList<>();
            do {
                queries.add(tokens.nested(new QueryParser(tokens)::query));
            } while (tokens.take(";") && !tokens.atEnd());
            return queries;
        });
    }

    /** A name is not SQL, so a parameter may be all of it or any part: {@code ${schema}.sales_${year}}. */
    public TableName tableName(String text) {
        Parser literal = new Parser(Parameters.none(parameters.zone()));
        return literal.whole(parameters.substitute(text), "table or schema.table to end here", QueryParser::tableName);
    }

    /** {@code code text, "Дата" date 'dd.MM.yyyy'} */
    public List<DeclaredType> types(String text) {
        return list(text, tokens -> {
            String column = tokens.anyName("a column");
            Type type = TypeParser.type(tokens);
            return new DeclaredType(
                    column,
                    type,
                    tokens.peek().value() instanceof String
                            ? (String) tokens.next().value()
                            : null);
        });
    }

    private <T> List<T> list(String text, Function<Tokens, T> item) {
        return whole(text, "a comma or the end", tokens -> tokens.list(() -> item.apply(tokens)));
    }

    private <T> T whole(String text, String after, Function<Tokens, T> rule) {
        Tokens tokens = new Tokens(text, parameters);
        T result = rule.apply(tokens);
        if (!tokens.atEnd()) {
            throw tokens.unexpected(after);
        }
        tables.addAll(tokens.tables());
        return result;
    }
}
