package dev.sluice.steps.quality;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.bind.Binder;
import dev.sluice.sql.bind.Groups;
import dev.sluice.sql.function.Calls;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Relation.Input;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Select.Output;
import dev.sluice.sql.tree.Window;
import dev.sluice.steps.Findings;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A step's data rules, bound to its rows. */
public final class Rules {
    public static final Setting<Map<String, Syntax>> SETTING = Setting.expressions(
            "rules",
            "Separated by `;`. A condition on each row fails where it is false: `amount > 0`, `digits(phone)`,"
                    + " `id in (select id from customers)`. `unique(a, b)` fails on each row of a repeated key with no NULL in it."
                    + " A condition on aggregates, such as `count(*) > 0`, fails on NULL too.",
            ";");

    private final StepContext step;
    private final Calls calls;
    private final Input input;

    /** The rows, with one more column for each rule on rows: whether the row breaks it. */
    private final Input marked;

    private final Map<String, Expr> onRows = new LinkedHashMap<>();
    private final Map<String, Expr> onTotals = new LinkedHashMap<>();
    private final Set<String> inOrder;

    public Rules(StepContext step, Relation.Ref rows) {
        this(step, rows, step.find(SETTING).orElse(Map.of()));
    }

    /** @param rules some of the step's */
    public Rules(StepContext step, Relation.Ref rows, Map<String, Syntax> rules) {
        this.step = step;
        this.calls = step.calls();
        this.input = new Input("", rows);

        this.inOrder = rules.keySet();
        Binder binder = step.binder(SETTING, input).ignoringNullsInLists();
        List<Output> outputs = new ArrayList<>(input.outputs());
        Set<String> taken = Names.taken(Column.names(rows.columns()));
        rules.forEach((text, syntax) -> {
            Expr holds = binder.attempt(syntax, () -> calls.condition(bind(syntax, binder)));
            Expr known = call("coalesce", holds, Expr.Literal.of(!holds.aggregates()));
            if (holds.aggregates()) {
                onTotals.put(text, binder.attempt(syntax, () -> call("not", new Groups(List.of()).perGroup(known))));
            } else {
                String name = Names.claim("breaks_rule", taken);
                outputs.add(new Output(name, call("not", known)));
                onRows.put(text, new Expr.ColumnRef("", name, Type.BOOLEAN));
            }
        });
        this.marked = new Input("", step.define(Select.of(input, outputs)));
    }

    private Expr bind(Syntax syntax, Binder binder) {
        if (syntax instanceof Syntax.Apply apply && apply.function().equals("not")) {
            return call("not", bind(apply.arguments().get(0), binder));
        } else if (!(syntax instanceof Syntax.Apply unique && unique.function().equals("unique"))) {
            return binder.value(syntax);
        } else if (unique.arguments().isEmpty()) {
            throw SluiceException.invalid("unique needs its columns, such as unique(id).");
        } else {
            List<Expr> keys = unique.arguments().stream()
                    .map(binder::value)
                    .map(Groups::key)
                    .toList();
            Expr peers = calls.call("count", List.of(), false, new Window(keys, List.of(), null));
            Expr anyNull = calls.call(
                    "or", keys.stream().map(key -> call("is null", key)).toList());
            return call("if", anyNull, Expr.Literal.NULL, call("=", peers, Expr.Literal.of(1L)));
        }
    }

    /** @param rows null in a rehearsal */
    public record Result(@Nullable Long rows, List<Findings.Check> checks) {}

    /** Counts the failures of every rule in one scan, then fetches a few rows for each broken one. */
    public Result evaluate(Probe probe) {
        List<Expr> totals = new ArrayList<>(List.of(call("count")));
        inOrder.forEach(rule -> totals.add(
                onRows.containsKey(rule)
                        ? probe.countWhere(onRows.get(rule))
                        : call("if", requireNonNull(onTotals.get(rule)), Expr.Literal.of(1L), Expr.Literal.of(0L))));
        List<@Nullable Object> counts = probe.totals(marked, totals).orElse(null);
        if (counts == null) {
            return new Result(null, List.of());
        }
        List<Findings.Check> checks = new ArrayList<>();
        for (String rule : inOrder) {
            long failed = (Long) requireNonNull(counts.get(checks.size() + 1));
            checks.add(new Findings.Check(
                    rule,
                    failed,
                    (failed > 0 && isOnRows(rule)) ? probe.sample(rowsWhere(onRows.get(rule))) : List.of()));
        }
        return new Result((Long) counts.get(0), checks);
    }

    public boolean isOnRows(String rule) {
        return onRows.containsKey(rule);
    }

    /** The rows that break no rule. */
    public Relation.Ref passing() {
        return onRows.isEmpty()
                ? input.ref()
                : step.define(rowsWhere(call("not", calls.call("or", List.copyOf(onRows.values())))));
    }

    /** Each row that breaks a rule, once, with the rules that it breaks and the run. */
    public Relation.Ref rejected(String runId) {
        List<Expr> broken = new ArrayList<>(List.of(Expr.Literal.of("; "), Expr.Literal.NULL));
        onRows.forEach((rule, breaks) -> broken.add(call("if", breaks, Expr.Literal.of(rule), Expr.Literal.NULL)));
        Set<String> taken = Names.taken(Column.names(input.ref().columns()));
        List<Output> outputs = new ArrayList<>(input.outputs());
        outputs.add(new Output(Names.claim("rule", taken), calls.call("concat_ws", broken)));
        outputs.add(new Output(Names.claim("run_id", taken), Expr.Literal.of(runId)));
        return step.define(
                rowsWhere(onRows.isEmpty() ? Expr.Literal.of(false) : calls.call("or", List.copyOf(onRows.values())))
                        .with(outputs));
    }

    /** One sentence on the rules that were broken. */
    public String summary(List<Findings.Check> broken) {
        return broken.stream()
                .map(check -> Names.quoted(check.rule())
                        + (isOnRows(check.rule())
                                ? " fails on " + check.failed() + (check.failed() == 1 ? " row" : " rows")
                                : " does not hold"))
                .collect(joining(", and ", "", "."));
    }

    private Select rowsWhere(@Nullable Expr condition) {
        return Select.of(marked, input.outputs()).where(condition);
    }

    private Expr call(String function, Expr... operands) {
        return calls.call(function, List.of(operands));
    }
}
