package dev.sluice.sql.bind;

import static java.util.stream.Collectors.joining;

import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.function.Coercions;
import dev.sluice.sql.syntax.QuerySyntax;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the names in expressions over some inputs, and types them. A part that is wrong is reported and then
 * stands as NULL, which fits anywhere, so that one pass finds every problem.
 */
public final class Binder {
    private final List<Relation.Input> inputs;
    private final Calls calls;
    private final Consumer<SluiceException> problems;
    private List<Select.Output> preferred = List.of();
    private final Subqueries subqueries;
    private final @Nullable Binder outer;
    private boolean ignoresNullsInLists;
    private int reported;

    /** @param outer binds the row that this one's query is a subquery for */
    Binder(
            List<Relation.Input> inputs,
            Calls calls,
            Consumer<SluiceException> problems,
            Subqueries subqueries,
            @Nullable Binder outer) {
        this.subqueries = subqueries;
        this.outer = outer;
        this.inputs = inputs;
        this.calls = calls;
        this.problems = problems;
    }

    /** Lets a bare name mean the first of these outputs that has it, before any input's column. */
    public Binder preferring(List<Select.Output> outputs) {
        preferred = outputs;
        return this;
    }

    /** Makes {@code in (select ...)} leave out the subquery's NULLs, as a data rule means it. */
    public Binder ignoringNullsInLists() {
        ignoresNullsInLists = true;
        return this;
    }

    boolean ignoresNullsInLists() {
        return ignoresNullsInLists;
    }

    /** An expression, which may hold aggregates. */
    public Expr value(Syntax syntax) {
        int before = reported;
        List<Expr> operands = new ArrayList<>();
        for (Syntax operand : operands(syntax)) {
            operands.add(value(operand));
        }
        return reported > before ? Expr.Literal.NULL : attempt(syntax, () -> combine(syntax, operands));
    }

    /** An expression on one row at a time. */
    public Expr rowValue(Syntax syntax) {
        Expr value = value(syntax);
        return attempt(syntax, () -> onOneRow(value));
    }

    /** A condition that chooses rows. */
    public Expr condition(Syntax syntax) {
        return asCondition(syntax, rowValue(syntax));
    }

    Expr asCondition(Syntax syntax, Expr value) {
        return attempt(syntax, () -> protecting(calls.condition(withoutWindow(value))));
    }

    /** A database evaluates the parts of a condition in any order, so one that can fail waits for those before it. */
    private Expr protecting(Expr condition) {
        List<Expr> conjuncts = Calls.conjuncts(condition);
        List<Expr> guarded = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            List<Expr> before = conjuncts.subList(0, guarded.size());
            if (conjunct.canFail() && !before.isEmpty()) {
                guarded.add(calls.choice(List.of(new Expr.When(calls.call("and", before), conjunct)), null));
            } else if (conjunct instanceof Expr.Subquery in && in.kind() == Expr.Subquery.Kind.IN) {
                guarded.add(new Expr.Subquery(Expr.Subquery.Kind.IN_FILTER, in.left(), in.select(), in.type()));
            } else {
                guarded.add(conjunct);
            }
        }
        return guarded.equals(conjuncts) ? condition : calls.call("and", guarded);
    }

    public static Expr onOneRow(Expr value) {
        if (value.aggregates()) {
            throw SluiceException.invalid(
                    "an aggregate cannot stand here, where there is one row at a time. Use an aggregate step's measures.");
        }
        return value;
    }

    static Expr withoutWindow(Expr value) {
        if (value.hasWindow()) {
            throw SluiceException.invalid(
                    "a window function cannot choose or group rows. Compute it as a column first.");
        }
        return value;
    }

    /** Runs a check that belongs to a place in the text, and reports its failure. */
    public Expr attempt(Syntax place, Supplier<Expr> work) {
        try {
            return work.get();
        } catch (SluiceException e) {
            reported++;
            problems.accept(e.at(place.at()));
            return Expr.Literal.NULL;
        }
    }

    /**
     * A select list.
     *
     * @param star what a bare {@code *} stands for
     * @param rule checks each computed value
     * @param renameRepeats whether a repeated name gets a number, instead of being an error
     */
    public List<Select.Output> outputs(
            List<Syntax.Item> items, List<Select.Output> star, UnaryOperator<Expr> rule, boolean renameRepeats) {
        List<Select.Output> outputs = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Syntax.Item item : items) {
            if (item instanceof Syntax.Star all) {
                for (Select.Output output : expand(all, star)) {
                    outputs.add(
                            new Select.Output(claim(output.name(), taken, renameRepeats, all.at()), output.value()));
                }
                continue;
            }
            Syntax.Computed computed = (Syntax.Computed) item;
            Syntax syntax = computed.value();
            Expr bound = value(syntax);
            String name = computed.alias() != null ? computed.alias() : nameOf(syntax, outputs.size());
            boolean chosen =
                    computed.alias() != null || syntax instanceof Syntax.Name || syntax instanceof Syntax.Convert;
            outputs.add(new Select.Output(
                    claim(name, taken, renameRepeats || !chosen, syntax.at()),
                    attempt(syntax, () -> rule.apply(bound))));
        }
        if (outputs.isEmpty()) {
            throw SluiceException.invalid("no column is left. Keep at least one.");
        }
        return outputs;
    }

    boolean hasColumn(String name) {
        return inputs.stream().anyMatch(input -> find(input, name).isPresent());
    }

    private static String claim(String name, Set<String> taken, boolean rename, int at) {
        if (!rename && taken.contains(Names.fold(name))) {
            throw SluiceException.invalid("two columns are named " + Names.quoted(name)
                            + ". Rename one with as, or leave the old one out with * except (" + Names.typed(name)
                            + ").")
                    .at(at);
        }
        return Names.claim(name, taken);
    }

    private List<Select.Output> expand(Syntax.Star star, List<Select.Output> all) {
        List<Select.Output> outputs = new ArrayList<>(
                star.table() == null ? all : input(star.table(), star.at()).outputs());
        List<String> names = outputs.stream().map(Select.Output::name).toList();
        for (Syntax.Name left : star.except()) {
            attempt(left, () -> {
                if (!outputs.removeIf(output -> Names.same(output.name(), left.name()))) {
                    throw noColumn(left.name(), names);
                }
                return Expr.Literal.NULL;
            });
        }
        return outputs;
    }

    /** A column keeps its name through a cast, and a function lends its own. */
    private String nameOf(Syntax syntax, int position) {
        if (syntax instanceof Syntax.Name name) {
            return inputs.stream()
                    .filter(input -> name.table() == null || Names.same(input.alias(), name.table()))
                    .flatMap(input -> find(input, name.name()).stream())
                    .map(Column::name)
                    .findFirst()
                    .orElse(name.name());
        } else if (syntax instanceof Syntax.Convert convert) {
            return nameOf(convert.operand(), position);
        } else if (syntax instanceof Syntax.Windowed windowed) {
            return windowed.call().function();
        }
        return syntax instanceof Syntax.Apply apply && apply.function().matches("\\w+")
                ? apply.function()
                : "column_" + (position + 1);
    }

    private static List<Syntax> operands(Syntax syntax) {
        if (syntax instanceof Syntax.Apply apply) {
            return apply.arguments();
        } else if (syntax instanceof Syntax.Convert convert) {
            return List.of(convert.operand());
        } else if (syntax instanceof Syntax.Nested nested) {
            return Stream.ofNullable(nested.left()).toList();
        } else if (syntax instanceof Syntax.Windowed windowed) {
            return Stream.of(
                            windowed.call().arguments().stream(),
                            windowed.partition().stream(),
                            windowed.order().stream().map(QuerySyntax.Sort::value))
                    .flatMap(Function.identity())
                    .toList();
        } else if (syntax instanceof Syntax.Choice choice) {
            return Stream.concat(
                            choice.arms().stream().flatMap(arm -> Stream.of(arm.condition(), arm.result())),
                            Stream.ofNullable(choice.otherwise()))
                    .toList();
        }
        return List.of();
    }

    private Expr combine(Syntax syntax, List<Expr> operands) {
        if (syntax instanceof Syntax.Name name) {
            return column(name);
        } else if (syntax instanceof Syntax.Constant constant) {
            return constant.value() == null ? Expr.Literal.NULL : Expr.Literal.of(constant.value());
        } else if (syntax instanceof Syntax.Apply apply) {
            return calls.call(apply.function(), operands, apply.distinct(), null);
        } else if (syntax instanceof Syntax.Nested nested) {
            return subqueries.bind(nested, operands.isEmpty() ? null : operands.get(0), this);
        } else if (syntax instanceof Syntax.Windowed windowed) {
            return windowed(windowed, operands);
        } else if (syntax instanceof Syntax.Convert convert) {
            return calls.coercions().cast(operands.get(0), convert.type(), convert.lenient());
        }
        List<Expr.When> arms = new ArrayList<>();
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            arms.add(new Expr.When(operands.get(i), operands.get(i + 1)));
        }
        return calls.choice(arms, operands.size() % 2 == 1 ? operands.get(operands.size() - 1) : null);
    }

    private Expr windowed(Syntax.Windowed syntax, List<Expr> operands) {
        int arguments = syntax.call().arguments().size();
        int firstKey = arguments + syntax.partition().size();
        operands.subList(arguments, operands.size()).forEach(key -> Coercions.requireComparable(key.type()));
        List<Select.SortKey> order = new ArrayList<>();
        for (QuerySyntax.Sort sort : syntax.order()) {
            order.add(new Select.SortKey(operands.get(firstKey + order.size()), sort.descending(), sort.nullsFirst()));
        }
        Window over = new Window(operands.subList(arguments, firstKey), order, syntax.frame());
        return calls.call(
                syntax.call().function(),
                operands.subList(0, arguments),
                syntax.call().distinct(),
                over);
    }

    private boolean knows(Syntax.Name name) {
        return name.table() == null
                ? hasColumn(name.name())
                : Names.find(inputs, Relation.Input::alias, name.table()).isPresent();
    }

    private Expr column(Syntax.Name name) {
        if (outer != null && !knows(name) && outer.knows(name)) {
            Expr value = outer.column(name);
            if (value instanceof Expr.ColumnRef || value instanceof Expr.Literal) {
                return value instanceof Expr.ColumnRef column ? new Expr.OuterRef(column) : value;
            }
        }
        Optional<Select.Output> output =
                Names.find(name.table() == null ? preferred : List.of(), Select.Output::name, name.name());
        if (output.isPresent()) {
            return output.get().value();
        }
        List<Relation.Input> candidates = name.table() == null ? inputs : List.of(input(name.table(), name.at()));
        List<Relation.Input> owners = candidates.stream()
                .filter(input -> find(input, name.name()).isPresent())
                .toList();
        if (owners.size() > 1) {
            throw SluiceException.invalid("more than one input has a column " + Names.quoted(name.name()) + ". Write "
                    + owners.stream()
                            .map(input -> Names.typed(input.alias()) + "." + Names.typed(name.name()))
                            .collect(joining(" or "))
                    + ".");
        } else if (owners.isEmpty()) {
            throw noColumn(
                    name.name(),
                    candidates.stream()
                            .flatMap(input -> Column.names(input.ref().columns()).stream())
                            .distinct()
                            .toList());
        }
        return owners.get(0).column(find(owners.get(0), name.name()).orElseThrow());
    }

    private Relation.Input input(String alias, int at) {
        List<String> aliases = inputs.stream()
                .map(Relation.Input::alias)
                .filter(known -> !known.isEmpty())
                .toList();
        return Names.find(inputs, Relation.Input::alias, alias)
                .orElseThrow(() -> SluiceException.invalid("no input " + Names.quoted(alias) + "."
                                + (aliases.isEmpty()
                                        ? " Write the column's name alone, in double quotes if it holds a dot."
                                        : Names.suggest(alias, aliases, "inputs")))
                        .at(at));
    }

    private static Optional<Column> find(Relation.Input input, String name) {
        return Names.find(input.ref().columns(), Column::name, name);
    }

    private static SluiceException noColumn(String name, List<String> known) {
        return SluiceException.invalid("no column " + Names.quoted(name) + "." + Names.suggest(name, known, "columns"));
    }
}
