package dev.sluice.sql.syntax;

import dev.sluice.sql.TableName;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query as written. */
public record QuerySyntax(
        List<With> with,
        Body body,
        List<Sort> order,
        @Nullable Long limit,
        long offset) {
    /** @param columns new names for its columns, or none */
    public record With(String name, List<String> columns, QuerySyntax query) {}

    public record Sort(Syntax value, boolean descending, boolean nullsFirst) {}

    public sealed interface Body {}

    public record Core(
            boolean distinct,
            List<Syntax.Item> items,
            @Nullable From from,
            List<Join> joins,
            @Nullable Syntax where,
            List<Syntax> groupBy,
            @Nullable Syntax having)
            implements Body {}

    public record Combination(int at, Relation.SetOperation.Operator operator, boolean all, Body left, Body right)
            implements Body {}

    public record Bracketed(QuerySyntax query) implements Body {}

    public record Join(
            Select.JoinType type, From from, @Nullable Syntax on, List<String> using) {}

    public sealed interface From {
        int at();

        String alias();
    }

    public record Table(int at, TableName name, String alias) implements From {}

    public record Subquery(int at, QuerySyntax query, String alias, List<String> columns) implements From {}
}
