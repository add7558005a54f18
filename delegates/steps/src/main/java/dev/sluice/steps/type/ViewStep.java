package dev.sluice.steps.type;

import dev.sluice.connectors.database.Database;
import dev.sluice.planner.StepFailure;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Select.Output;
import dev.sluice.steps.Examination;
import dev.sluice.steps.Findings;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import dev.sluice.steps.quality.Probe;
import dev.sluice.steps.quality.Profiler;
import dev.sluice.steps.quality.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

public final class ViewStep implements StepType.Examining {
    private static final long USUAL_TOP = 10;
    private static final long MOST_TOP = 10_000;

    private static final Setting<List<Syntax.Item>> COLUMNS =
            Setting.selectList("columns", "The columns to profile, as a select list. By default, all.");
    private static final Setting<Map<String, Long>> TOP = Setting.parsed(
            "top",
            Setting.Kind.TEXT,
            "How many of the commonest values to keep: `10` (the default), `all` (up to 10,000), or for each column, `\"Район\" 5, status 3`.",
            (parser, text) -> parser.counts(text));

    @Override
    public String name() {
        return "view";
    }

    @Override
    public String summary() {
        return "Keeps statistics, sample rows and the results of rules with the run. Yields its input, and never fails a run.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Setting.INPUT, COLUMNS, TOP, Rules.SETTING);
    }

    @Override
    public Examination examine(StepContext step, Relation.Ref rows, Database place) {
        Relation.Input input = new Relation.Input("", rows);
        List<Output> columns = step.outputs(COLUMNS, step.binder(COLUMNS, input), input.outputs());
        Relation.Input chosen = new Relation.Input("", step.define(Select.of(input, columns)));
        Function<String, Long> top = top(step, Column.names(chosen.ref().columns()));
        Rules rules = new Rules(step, rows);
        Probe probe = new Probe(step, place);
        Rules.Result result = tolerantly(step, () -> Optional.of(rules.evaluate(probe)), Optional.<Rules.Result>empty())
                .orElseGet(() -> oneByOne(step, rows, probe));
        Findings findings = new Findings(
                tolerantly(step, () -> new Profiler(probe, chosen).of(chosen.outputs(), top), List.of()),
                tolerantly(step, () -> probe.sample(Select.all(chosen.ref())), List.of()),
                result.checks());
        return new Examination(findings, result.rows(), null, null, null);
    }

    /** The results of those rules that can be evaluated. */
    private static Rules.Result oneByOne(StepContext step, Relation.Ref rows, Probe probe) {
        List<Findings.Check> checks = new ArrayList<>();
        step.find(Rules.SETTING)
                .orElse(Map.of())
                .forEach((text, rule) -> checks.addAll(tolerantly(
                        step,
                        () -> new Rules(step, rows, Map.of(text, rule))
                                .evaluate(probe)
                                .checks(),
                        List.of())));
        return new Rules.Result(null, checks);
    }

    private static Function<String, Long> top(StepContext step, List<String> columns) {
        Map<String, Long> counts = step.find(TOP).orElse(Map.of());
        counts.keySet().stream()
                .filter(name -> !name.isEmpty()
                        && Names.find(columns, Function.identity(), name).isEmpty())
                .forEach(name -> step.problemsIn(TOP)
                        .accept(SluiceException.invalid("no column " + Names.quoted(name) + " is profiled."
                                + Names.suggest(name, columns, "columns"))));
        return column -> Math.min(
                MOST_TOP,
                counts.getOrDefault(
                        Names.find(counts.keySet(), Function.identity(), column).orElse(""), USUAL_TOP));
    }

    /** A value that the view's own expressions fail on becomes a note. An earlier step's failure is still that step's. */
    private static <T> T tolerantly(StepContext step, Supplier<T> look, T otherwise) {
        SluiceException failure;
        try {
            return look.get();
        } catch (StepFailure e) {
            if (!e.owner().equals(step.activation())) {
                throw e;
            }
            failure = e.failure();
        } catch (SluiceException e) {
            if (e.code() != SluiceException.Code.DATA && e.code() != SluiceException.Code.FAILED) {
                throw e;
            }
            failure = e;
        }
        step.work().note("a part of the view is missing: " + failure.getMessage());
        return otherwise;
    }
}
