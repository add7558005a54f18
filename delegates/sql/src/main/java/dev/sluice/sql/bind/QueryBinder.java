package dev.sluice.sql.bind;

import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.function.Coercions;
import dev.sluice.sql.syntax.QuerySyntax;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Relation.Input;
import dev.sluice.sql.tree.Relation.Ref;
import dev.sluice.sql.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a whole query into flat relations. */
public final class QueryBinder {
    private final Catalog catalog;
    private final Calls calls;
    private final Consumer<SluiceException> problems;

    /** The CTEs in sight, by folded name. */
    private final Map<String, Ref> ctes;

    public QueryBinder(Catalog catalog, Calls calls, Consumer<SluiceException> problems) {
        this(catalog, calls, problems, Map.of());
    }

    private QueryBinder(Catalog catalog, Calls calls, Consumer<SluiceException> problems, Map<String, Ref> ctes) {
        this.catalog = catalog;
        this.calls = calls;
        this.problems = problems;
        this.ctes = new HashMap<>(ctes);
    }

    /** Binds expressions over these inputs. Their subqueries read the catalogue. */
    public Binder over(List<Input> inputs) {
        return over(inputs, null);
    }

    private Binder over(List<Input> inputs, @Nullable Binder outer) {
        return new Binder(inputs, calls, problems, new Subqueries(this, catalog, calls), outer);
    }

    public Relation bind(QuerySyntax query) {
        return bindWithin(query, null);
    }

    /** @param outer the row that a subquery's own select may read */
    Relation bindWithin(QuerySyntax query, @Nullable Binder outer) {
        QueryBinder inner = new QueryBinder(catalog, calls, problems, ctes);
        for (QuerySyntax.With with : query.with()) {
            inner.ctes.put(Names.fold(with.name()), define(with.name(), inner.bind(with.query()), with.columns()));
        }
        if (query.body() instanceof QuerySyntax.Core core
                && (!core.distinct() || query.order().isEmpty())) {
            return inner.core(core, query, outer);
        }
        Relation rows = inner.body(query.body());
        return query.order().isEmpty() && query.limit() == null && query.offset() == 0
                ? rows
                : inner.sorted(rows, query);
    }

    /** Sorts by the result's own columns, as distinct rows and set operations need. */
    private Select sorted(Relation rows, QuerySyntax query) {
        Select all = Select.all(catalog.define("unsorted", rows));
        Binder binder = over(all.inputs());
        List<Syntax.Item> items = query.body() instanceof QuerySyntax.Core core ? core.items() : List.of();
        return all.with(ordering(
                query,
                key -> {
                    int selected = IntStream.range(0, items.size())
                            .filter(i -> items.size() == all.outputs().size() && sameName(items.get(i), key))
                            .findFirst()
                            .orElse(-1);
                    return selected >= 0
                            ? all.outputs().get(selected).value()
                            : outputOr(key, all.outputs(), binder, true);
                },
                binder,
                Binder::onOneRow));
    }

    private static boolean sameName(Syntax.Item item, Syntax key) {
        return item instanceof Syntax.Computed computed
                && computed.value() instanceof Syntax.Name selected
                && key instanceof Syntax.Name name
                && name.table() != null
                && name.table().equals(selected.table())
                && Names.same(name.name(), selected.name());
    }

    private Relation body(QuerySyntax.Body body) {
        if (body instanceof QuerySyntax.Core core) {
            return core(core, new QuerySyntax(List.of(), core, List.of(), null, 0), null);
        } else if (body instanceof QuerySyntax.Bracketed bracketed) {
            return bind(bracketed.query());
        }
        return combination((QuerySyntax.Combination) body);
    }

    private Relation combination(QuerySyntax.Combination combination) {
        Relation left = body(combination.left());
        Relation right = body(combination.right());
        try {
            if (left.columns().size() != right.columns().size()) {
                throw SluiceException.invalid(
                        "the two queries have " + left.columns().size() + " and "
                                + right.columns().size() + " columns. Give them the same columns, in the same order.");
            }
            List<Column> columns = new ArrayList<>();
            for (int i = 0; i < left.columns().size(); i++) {
                Column column = left.columns().get(i);
                columns.add(new Column(
                        column.name(),
                        Coercions.common(column.type(), right.columns().get(i).type())));
            }
            return new Relation.SetOperation(
                    combination.operator(), combination.all(), List.of(part(left, columns), part(right, columns)));
        } catch (SluiceException e) {
            throw e.at(combination.at());
        }
    }

    private Ref part(Relation relation, List<Column> columns) {
        Ref ref = catalog.define("part", relation);
        if (ref.columns().equals(columns)) {
            return ref;
        }
        Select all = Select.all(ref);
        List<Select.Output> outputs = IntStream.range(0, columns.size())
                .mapToObj(i -> new Select.Output(
                        columns.get(i).name(),
                        calls.coercions()
                                .cast(
                                        all.outputs().get(i).value(),
                                        columns.get(i).type())))
                .toList();
        return catalog.define("part", all.with(outputs));
    }

    private FromClause from(QuerySyntax.Core core) {
        FromClause from = new FromClause(calls);
        Optional.ofNullable(core.from())
                .ifPresent(first -> at(first, () -> from.add(new Input(first.alias(), ref(first)))));
        for (QuerySyntax.Join join : core.joins()) {
            at(join.from(), () -> {
                from.add(new Input(join.from().alias(), ref(join.from())));
                if (join.using().isEmpty()) {
                    from.join(
                            join.type(),
                            join.on() == null
                                    ? null
                                    : over(from.inputs())
                                            .preferring(from.merged())
                                            .condition(join.on()));
                } else {
                    from.joinUsing(join.type(), join.using());
                }
            });
        }
        return from;
    }

    private static void at(QuerySyntax.From place, Runnable work) {
        try {
            work.run();
        } catch (SluiceException e) {
            throw e.at(place.at());
        }
    }

    private Select core(QuerySyntax.Core core, QuerySyntax query, @Nullable Binder outer) {
        FromClause from = from(core);
        Binder binder = over(from.inputs(), outer).preferring(from.merged());
        Expr where = core.where() == null ? null : binder.condition(core.where());
        List<Select.Output> outputs = binder.outputs(core.items(), from.star(), UnaryOperator.identity(), true);
        Groups groups = new Groups(core.groupBy().stream()
                .map(key -> binder.attempt(key, () -> Groups.key(outputOr(key, outputs, binder, false))))
                .toList());
        Expr having = core.having() == null ? null : binder.asCondition(core.having(), binder.value(core.having()));
        boolean grouped = !core.groupBy().isEmpty()
                || having != null
                || outputs.stream().anyMatch(output -> output.value().aggregates());
        Select select = new Select(
                from.first(),
                from.joins(),
                where,
                grouped ? groups.grouping(having, calls) : null,
                outputs,
                false,
                ordering(
                        query,
                        key -> outputOr(key, outputs, binder, true),
                        binder,
                        grouped ? groups::perGroup : Binder::onOneRow));
        if (grouped) {
            outputs.forEach(output -> groups.perGroup(output.value()));
            Optional.ofNullable(having).ifPresent(groups::perGroup);
        }
        return core.distinct() ? Groups.distinct(select) : select;
    }

    /** @param names for its columns, in order, or none to keep theirs */
    private Ref define(String name, Relation relation, List<String> names) {
        Ref ref = catalog.define(name, relation);
        if (names.isEmpty()) {
            return ref;
        } else if (Names.taken(names).size() != names.size()
                || names.size() != ref.columns().size()) {
            throw SluiceException.invalid(
                    Names.quoted(name) + " needs " + ref.columns().size() + " different names for its columns.");
        }
        Select all = Select.all(ref);
        return catalog.define(
                name,
                all.with(IntStream.range(0, names.size())
                        .mapToObj(i -> new Select.Output(
                                names.get(i), all.outputs().get(i).value()))
                        .toList()));
    }

    private Ref ref(QuerySyntax.From from) {
        if (from instanceof QuerySyntax.Subquery subquery) {
            return define(subquery.alias(), bind(subquery.query()), subquery.columns());
        }
        TableName name = ((QuerySyntax.Table) from).name();
        Ref cte = name.schema() == null ? ctes.get(Names.fold(name.name())) : null;
        return cte != null ? cte : catalog.table(name);
    }

    private static Select.Ordering ordering(
            QuerySyntax query, Function<Syntax, Expr> resolve, Binder binder, UnaryOperator<Expr> rule) {
        List<Select.SortKey> keys = new ArrayList<>();
        for (QuerySyntax.Sort sort : query.order()) {
            Expr value = binder.attempt(sort.value(), () -> {
                Expr key = rule.apply(resolve.apply(sort.value()));
                Coercions.requireComparable(key.type());
                return key;
            });
            if (Groups.varies(value)) {
                keys.add(new Select.SortKey(value, sort.descending(), sort.nullsFirst()));
            }
        }
        return new Select.Ordering(keys, query.limit(), query.offset());
    }

    /** A key of {@code group by} or {@code order by}, which may give an output's position or name. */
    private static Expr outputOr(Syntax key, List<Select.Output> outputs, Binder binder, boolean outputsFirst) {
        if (key instanceof Syntax.Constant constant && constant.value() instanceof Long position) {
            if (position < 1 || position > outputs.size()) {
                throw SluiceException.invalid(
                        "there is no column number " + position + ": the query has " + outputs.size() + ".");
            }
            return outputs.get(position.intValue() - 1).value();
        }
        if (key instanceof Syntax.Name name
                && name.table() == null
                && (outputsFirst || !binder.hasColumn(name.name()))) {
            Optional<Select.Output> output = Names.find(outputs, Select.Output::name, name.name());
            if (output.isPresent()) {
                return output.get().value();
            }
        }
        return binder.value(key);
    }
}
