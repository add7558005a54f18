package dev.sluice.steps.type;

import dev.sluice.connectors.WriteMode;
import dev.sluice.connectors.database.Database;
import dev.sluice.sql.TableName;
import dev.sluice.sql.syntax.Syntax;
import dev.sluice.sql.tree.Relation;
import dev.sluice.steps.Examination;
import dev.sluice.steps.Findings;
import dev.sluice.steps.Outcome;
import dev.sluice.steps.Setting;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import dev.sluice.steps.TableTarget;
import dev.sluice.steps.quality.Probe;
import dev.sluice.steps.quality.Rules;
import java.util.List;
import java.util.Map;

public final class CheckStep implements StepType.Examining {
    private enum OnFailure {
        FAIL,
        WARN,
        REJECT
    }

    private static final Setting<Map<String, Syntax>> RULES = Rules.SETTING.mandatory();
    private static final Setting<OnFailure> ON_FAILURE = Setting.choice(
                    "onFailure",
                    "`fail` raises `CHECK_FAILED`, `warn` goes on, and `reject` takes the failing rows out. A rule on aggregates cannot reject, and fails.",
                    List.of(OnFailure.values()))
            .orElse("fail");
    private static final Setting<TableName> REJECTS = Setting.table(
            "rejects",
            "With `reject`, the table that gets those rows, with the columns `rule` and `run_id`. It is on the input's connection,"
                    + " or on `warehouse` for files and read-only connections.");

    @Override
    public String name() {
        return "check";
    }

    @Override
    public String summary() {
        return "Tests rows against rules before anything after it runs. Yields exactly the rows that it tested, less rejected ones.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Setting.INPUT, RULES, ON_FAILURE, REJECTS);
    }

    @Override
    public boolean writesAside(Map<String, String> settings) {
        return settings.containsKey(REJECTS.name());
    }

    @Override
    public Relation.Ref passing(StepContext step) {
        Relation.Ref rows = step.input().ref();
        return step.get(ON_FAILURE) == OnFailure.REJECT ? new Rules(step, rows).passing() : rows;
    }

    @Override
    public Examination examine(StepContext step, Relation.Ref rows, Database place) {
        OnFailure onFailure = step.get(ON_FAILURE);
        step.refuse(
                onFailure == OnFailure.REJECT ? List.of() : List.of(REJECTS),
                "rows are rejected only where onFailure is reject.");
        TableTarget rejects = onFailure == OnFailure.REJECT ? TableTarget.of(step, place, REJECTS) : null;
        Rules rules = new Rules(step, rows);
        Rules.Result result = rules.evaluate(new Probe(step, place));
        Findings findings = new Findings(null, null, result.checks());
        List<Findings.Check> broken = findings.broken();
        boolean stops = onFailure == OnFailure.FAIL
                ? !broken.isEmpty()
                : rejects != null && broken.stream().anyMatch(check -> !rules.isOnRows(check.rule()));
        if (stops) {
            return new Examination(
                    findings,
                    result.rows(),
                    null,
                    null,
                    rules.summary(broken) + " Correct the data, or set onFailure.");
        } else if (!broken.isEmpty()) {
            step.work().note(rules.summary(broken));
        }
        if (rejects == null) {
            return new Examination(findings, result.rows(), null, null, null);
        }
        Relation.Ref rejected =
                rejects.fit(step, rules.rejected((String) step.parameters().value("runId")), REJECTS);
        rejects.write(step, rejected, WriteMode.APPEND, true);
        return new Examination(
                findings,
                result.rows(),
                broken.isEmpty() ? null : rules.passing(),
                new Outcome.Change(rejects.location(), false, rejected),
                null);
    }
}
