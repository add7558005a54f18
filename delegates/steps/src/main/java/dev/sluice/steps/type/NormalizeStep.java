package dev.sluice.steps.type;

import static java.util.Objects.requireNonNull;

import dev.sluice.connectors.RowCollector;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.syntax.Parser;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation.Input;
import dev.sluice.sql.tree.Relation.Ref;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Select.Output;
import dev.sluice.steps.Seeds;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class NormalizeStep implements StepType.Shaping {
    private static final String MAP = "map";

    /** Each rule as portable SQL over the value {@code x}. */
    private static final Map<String, String> ON_TEXT = new TreeMap<>(Map.of(
            "trim", "regexp_replace(x, '^\\s+|\\s+$', '')",
            "spaces", "trim(regexp_replace(x, '\\s+', ' '))",
            "lower", "lower(x)",
            "upper", "upper(x)",
            "emptyToNull", "nullif(x, '')",
            "digits", "regexp_replace(x, '\\D', '')"));

    private static final Map<String, String> ON_NUMBERS = new TreeMap<>(Map.of(
            "minMax", "(x - min(x) over ()) / (max(x) over () - min(x) over ())",
            "zScore", "if(min(x) over () < max(x) over (), (x - avg(x) over ()) / stddev_samp(x) over (), null)"));

    private static final Setting<List<Syntax.Item>> COLUMNS = Setting.selectList(
            "columns", "The columns to clean. By default, each rule takes all of its kind: text, or numbers.");
    private static final Setting<Map<String, Syntax>> RULES = Setting.expressions(
                    "rules",
                    "Applied in order. For text: `trim`, `spaces` (one between words), `lower`, `upper`, `emptyToNull`, `digits` (keeps only those),"
                            + " and `map(seeds.NAME)`, which changes a value of the seed's first column to its second and keeps the others."
                            + " For numbers: `minMax` (0 to 1) and `zScore` (by the sample's deviation), which give NULL where all values are equal.",
                    ",",
                    ";")
            .mandatory();

    @Override
    public String name() {
        return "normalize";
    }

    @Override
    public String summary() {
        return "Cleans and scales values in place.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Setting.INPUT, COLUMNS, RULES);
    }

    @Override
    public Ref shape(StepContext step) {
        Input input = step.input();
        List<Output> chosen = step.outputs(COLUMNS, step.binder(COLUMNS, input), input.outputs());
        if (chosen.stream()
                .anyMatch(column -> !column.value().equals(Expr.Literal.NULL)
                        && !input.outputs().contains(column))) {
            throw SluiceException.invalid(
                            "list only the names of columns here. Compute and rename in a transform step.")
                    .in(COLUMNS.name());
        }
        List<String> names = chosen.stream().map(Output::name).toList();
        Ref rows = input.ref();
        for (Syntax rule : step.get(RULES).values()) {
            try {
                rows = applied(step, rule, rows, names);
            } catch (SluiceException e) {
                throw e.in(RULES.name()).at(rule.at());
            }
        }
        return rows;
    }

    private static Ref applied(StepContext step, Syntax rule, Ref rows, List<String> names) {
        if (rule instanceof Syntax.Apply map && map.function().equals(MAP)) {
            Ref mapped = rows;
            FileRows seed = seed(step, map);
            for (Column column : suited(step, rows, names, type -> step.has(COLUMNS) || type.is(Type.Kind.TEXT), MAP)) {
                // Text is matched with, and replaced by, the cells as they are written.
                FileRows pairs =
                        column.type().is(Type.Kind.TEXT) ? seed.asText(Set.copyOf(Column.names(seed.columns()))) : seed;
                requireUnique(step, pairs);
                mapped = mapped(step, mapped, column, step.define("seed", pairs));
            }
            return mapped;
        }
        String typed = rule instanceof Syntax.Name name ? name.name() : "";
        List<String> known = Stream.concat(ON_TEXT.keySet().stream(), ON_NUMBERS.keySet().stream())
                .toList();
        String name = Names.find(known, Function.identity(), typed)
                .orElseThrow(() -> SluiceException.invalid("no such rule."
                        + Names.suggest(
                                typed,
                                Stream.concat(known.stream(), Stream.of("map(seeds.NAME)"))
                                        .toList(),
                                "rules")));
        boolean onText = ON_TEXT.containsKey(name);
        Syntax meaning =
                new Parser(step.parameters()).expression(requireNonNull((onText ? ON_TEXT : ON_NUMBERS).get(name)));
        List<String> changed = Column.names(suited(
                step,
                rows,
                names,
                type -> onText
                        ? type.is(Type.Kind.TEXT) || (step.has(COLUMNS) && type.is(Type.Kind.INTEGER))
                        : type.isNumber(),
                name));
        Select all = Select.all(rows);
        return step.define(all.with(all.outputs().stream()
                .map(output -> changed.contains(output.name())
                        ? new Output(
                                output.name(),
                                step.binder(RULES)
                                        .preferring(List.of(new Output("x", output.value())))
                                        .value(meaning))
                        : output)
                .toList()));
    }

    private static List<Column> suited(
            StepContext step, Ref rows, List<String> names, Predicate<Type> suits, String rule) {
        List<Column> columns = rows.columns().stream()
                .filter(column ->
                        names.contains(column.name()) && !column.type().is(Type.Kind.NULL))
                .toList();
        for (Column column : columns) {
            if (step.has(COLUMNS) && !suits.test(column.type())) {
                throw SluiceException.invalid(rule + " is not for column " + Names.quoted(column.name()) + ", which is "
                        + column.type() + ". Take it out of columns, or cast it first.");
            }
        }
        return columns.stream().filter(column -> suits.test(column.type())).toList();
    }

    private static FileRows seed(StepContext step, Syntax.Apply map) {
        if (map.arguments().size() != 1
                || !(map.arguments().get(0) instanceof Syntax.Name name)
                || !Seeds.isSeed(new TableName(name.table(), name.name()))) {
            throw SluiceException.invalid("map takes one seed: map(seeds.NAME) for the file seeds/NAME.csv.");
        }
        FileRows seed = Seeds.rows(name.name(), step);
        if (seed.columns().size() < 2) {
            throw SluiceException.invalid(
                    "seeds." + name.name() + " needs two columns: the values, and what they become.");
        }
        return seed;
    }

    /** A value that the seed had twice would double its rows. */
    private static void requireUnique(StepContext step, FileRows seed) {
        Set<Object> seen = new HashSet<>();
        for (List<@Nullable Object> row : RowCollector.all(seed, step.work())) {
            Object value = row.get(0);
            if (value != null && !seen.add(value)) {
                throw SluiceException.invalid(
                        "the seed has " + Values.shown(value) + " twice in its first column. Keep one.");
            }
        }
    }

    /** Codes are numbers in one file and text in another, so two types that differ in that way meet as text. */
    private static Ref mapped(StepContext step, Ref rows, Column column, Ref seed) {
        Calls calls = step.calls();
        Input left = new Input("l", rows);
        Input right = new Input("r", seed);
        BinaryOperator<Expr> beside = (value, other) ->
                other.type().is(Type.Kind.TEXT) ? calls.coercions().cast(value, Type.TEXT) : value;
        Expr value = left.column(column);
        Expr from = right.outputs().get(0).value();
        Expr to = right.outputs().get(1).value();
        Expr on = calls.call("=", List.of(beside.apply(value, from), beside.apply(from, value)));
        Expr result = calls.call(
                "if", List.of(calls.call("is null", List.of(from)), beside.apply(value, to), beside.apply(to, value)));
        List<Output> outputs = left.outputs().stream()
                .map(output -> output.name().equals(column.name()) ? new Output(column.name(), result) : output)
                .toList();
        return step.define(new Select(
                left,
                List.of(new Select.Join(Select.JoinType.LEFT, right, on)),
                null,
                null,
                outputs,
                false,
                Select.Ordering.NONE));
    }
}
