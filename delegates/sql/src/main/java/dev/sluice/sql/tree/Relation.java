package dev.sluice.sql.tree;

import dev.sluice.sql.Column;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One flat piece of a query. It reads other relations only through {@link Ref}, so a long flow is a list of small
 * trees, each of which prints as one CTE.
 */
public sealed interface Relation
        permits Select, Relation.Scan, Relation.NativeQuery, Relation.Constants, Relation.SetOperation {
    List<Column> columns();

    /** The same rows with no more columns than those named, as far as leaving some out changes nothing else. */
    Relation keeping(Set<String> names);

    /** The columns that it reads, by the id of each relation that it reads. */
    default Map<String, Set<String>> reads() {
        return Map.of();
    }

    /** The items with these names, or the first item where none is wanted, since rows need a column. */
    static <T> List<T> kept(List<T> items, Function<T, String> nameOf, Set<String> names) {
        List<T> kept = items.stream()
                .filter(item -> names.contains(nameOf.apply(item)))
                .toList();
        return kept.isEmpty() ? items.subList(0, 1) : kept;
    }

    /** Another relation of the same plan. */
    record Ref(String id, List<Column> columns) {}

    /** @param alias empty for the only input of a step, which then goes by its relation's name */
    record Input(String alias, Ref ref) {
        public List<Select.Output> outputs() {
            return ref.columns().stream()
                    .map(column -> new Select.Output(column.name(), column(column)))
                    .toList();
        }

        /** A column that can hold no value is a plain NULL, which fits any type. */
        public Expr column(Column column) {
            return column.type().is(Type.Kind.NULL)
                    ? Expr.Literal.NULL
                    : new Expr.ColumnRef(alias, column.name(), column.type());
        }
    }

    /** @param reading SQL for the column's value in its portable type, where {@code {0}} is the stored column */
    record Field(Column column, String reading) {
        public static Field plain(Column column) {
            return new Field(column, "{0}");
        }

        public String name() {
            return column.name();
        }
    }

    record Scan(TableName table, List<Field> fields) implements Relation {
        @Override
        public List<Column> columns() {
            return fields.stream().map(Field::column).toList();
        }

        @Override
        public Scan keeping(Set<String> names) {
            return new Scan(table, kept(fields, Field::name, names));
        }
    }

    /** A query in the database's own SQL. */
    record NativeQuery(String sql, List<Field> fields) implements Relation {
        @Override
        public List<Column> columns() {
            return fields.stream().map(Field::column).toList();
        }

        @Override
        public NativeQuery keeping(Set<String> names) {
            return new NativeQuery(sql, kept(fields, Field::name, names));
        }
    }

    /** A few rows, written into the statement. */
    record Constants(List<Column> columns, List<List<@Nullable Object>> rows) implements Relation {
        @Override
        public Constants keeping(Set<String> names) {
            return this;
        }
    }

    /** @param parts each with exactly these columns */
    record SetOperation(Operator operator, boolean all, List<Ref> parts) implements Relation {
        public enum Operator {
            UNION,
            INTERSECT,
            EXCEPT
        }

        @Override
        public List<Column> columns() {
            return parts.get(0).columns();
        }

        @Override
        public SetOperation keeping(Set<String> names) {
            return this;
        }

        @Override
        public Map<String, Set<String>> reads() {
            Map<String, Set<String>> reads = new LinkedHashMap<>();
            parts.forEach(part -> reads.put(part.id(), new HashSet<>(Column.names(part.columns()))));
            return reads;
        }
    }
}
