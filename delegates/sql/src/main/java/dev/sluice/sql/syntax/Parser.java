package dev.sluice.sql.syntax;

import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Parses the fragments of portable SQL that settings hold. Each method reads the whole text or fails. */
public final class Parser {
    private final Parameters parameters;

    public Parser(Parameters parameters) {
        this.parameters = parameters;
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
        return result;
    }
}
