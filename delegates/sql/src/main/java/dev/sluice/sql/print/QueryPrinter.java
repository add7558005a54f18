package dev.sluice.sql.print;

import static dev.sluice.sql.print.Layout.BREAK;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.tree.Query;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints a query as one statement, with a CTE for each relation but the last. */
public final class QueryPrinter {
    private final Dialect dialect;
    private final Map<String, String> names = new HashMap<>();

    private QueryPrinter(Dialect dialect, Query query) {
        this.dialect = dialect;
        // A CTE must not hide a table that a native query names.
        String nativeSql = Names.fold(query.parts().stream()
                .map(part -> part.relation() instanceof Relation.NativeQuery nativeQuery ? nativeQuery.sql() : "")
                .collect(joining(" ")));
        Set<String> taken = new HashSet<>();
        for (Query.Part part : query.parts()) {
            String name = Names.claim(part.name(), taken);
            while (nativeSql.contains(Names.fold(name))) {
                name = Names.claim(name + "_step", taken);
            }
            names.put(part.id(), dialect.quote(name));
        }
    }

    public static String print(Query query, Dialect dialect) {
        QueryPrinter printer = new QueryPrinter(dialect, query);
        List<Query.Part> parts = query.parts();
        List<String> ctes = new ArrayList<>();
        for (Query.Part part : parts.subList(0, parts.size() - 1)) {
            ctes.add(printer.name(part.id()) + " as (" + Layout.indented(printer.part(part)) + BREAK + ")");
        }
        String with = ctes.isEmpty() ? "" : "with " + String.join("," + BREAK, ctes) + BREAK;
        return Layout.finished(with + printer.part(parts.get(parts.size() - 1)));
    }

    private String name(String id) {
        return requireNonNull(names.get(id), id);
    }

    private String part(Query.Part part) {
        Relation relation = part.relation();
        String alias = name(part.id());
        String fence = part.fenced() ? BREAK + dialect.fence() : "";
        if (relation instanceof Select select) {
            return new SelectPrinter(dialect, select, this::name, null).print()
                    + (select.ordering().cuts() ? "" : fence);
        } else if (relation instanceof Relation.SetOperation operation) {
            String sql = setOperation(operation);
            return part.fenced() ? columns(operation.columns(), alias, subquery(sql, alias)) + fence : sql;
        } else if (relation instanceof Relation.Scan scan) {
            return fields(scan.fields(), alias, dialect.quote(scan.table()) + " as " + alias) + fence;
        } else if (relation instanceof Relation.NativeQuery query) {
            return fields(query.fields(), alias, subquery(query.sql(), alias)) + fence;
        }
        return constants((Relation.Constants) relation, alias) + fence;
    }

    private static String subquery(String sql, String alias) {
        return "(" + Layout.indented(sql) + BREAK + ") as " + alias;
    }

    private String setOperation(Relation.SetOperation operation) {
        String operator = Names.fold(operation.operator().name()) + (operation.all() ? " all" : " distinct");
        return operation.parts().stream()
                .map(part -> columns(part.columns(), name(part.id()), name(part.id())))
                .collect(joining(BREAK + operator + BREAK));
    }

    private String columns(List<Column> columns, String alias, String from) {
        return fields(columns.stream().map(Relation.Field::plain).toList(), alias, from);
    }

    private String fields(List<Relation.Field> fields, String alias, String from) {
        List<String> outputs = new ArrayList<>();
        for (Relation.Field field : fields) {
            String name = dialect.quote(field.name());
            String value = field.reading().replace("{0}", alias + "." + name);
            outputs.add(SelectPrinter.named(value, name, field.reading().equals("{0}")));
        }
        return SelectPrinter.selectList(false, outputs) + BREAK + "from " + from;
    }

    private String constants(Relation.Constants constants, String alias) {
        List<Column> columns = constants.columns();
        List<List<@Nullable Object>> rows =
                constants.rows().isEmpty() ? List.of(Collections.nCopies(columns.size(), null)) : constants.rows();
        String list = rows.stream()
                .map(row -> IntStream.range(0, columns.size())
                        .mapToObj(
                                i -> dialect.constant(row.get(i), columns.get(i).type()))
                        .collect(joining(", ", "(", ")")))
                .collect(joining("," + BREAK));
        return fields(
                        columns.stream().map(dialect::constantField).toList(),
                        alias,
                        dialect.constants(Layout.indented(list) + BREAK, alias, columns))
                + (constants.rows().isEmpty() ? BREAK + "where false" : "");
    }
}
