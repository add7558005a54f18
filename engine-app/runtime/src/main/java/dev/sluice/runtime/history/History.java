package dev.sluice.runtime.history;

import dev.sluice.runtime.Run;
import dev.sluice.runtime.Status;
import dev.sluice.runtime.program.RunParameters;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.steps.Findings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads runs back. */
public final class History {
    private static final String INTERRUPTED =
            "the process that ran it ended first. Each of its writes took effect whole or not at all.";

    private final StateStore state;

    /** Marks the runs whose process has died: on H2, which one process owns, that is all that were running. */
    public History(StateStore state) {
        this.state = state;
        state.write(session -> {
            for (String id :
                    state.isShared() ? session.runs().silent() : session.runs().running()) {
                session.activations().endOpen(id, Status.FAILED, "interrupted: " + INTERRUPTED);
                session.runs().end(id, Status.FAILED, Instant.now(), "the run was interrupted: " + INTERRUPTED);
            }
        });
    }

    public StateStore state() {
        return state;
    }

    public List<Run> latest(int limit) {
        return state.read(session -> session.runs().latest(limit)).stream()
                .map(row -> run(row, List.of()))
                .toList();
    }

    public static SluiceException noRun(String id) {
        return SluiceException.invalid("no run " + Names.quoted(id) + " in this project. List them with: sluice runs");
    }

    /** @param prefix a run's id, or the start of one */
    public Run find(String prefix) {
        List<RunRow> found = state.read(session -> session.runs().startingWith(prefix));
        if (found.size() > 1) {
            throw SluiceException.invalid("several runs start with " + Names.quoted(prefix) + ". Give more of the id.");
        }
        return byId(found.stream().findFirst().orElseThrow(() -> noRun(prefix)).id());
    }

    public Run byId(String id) {
        return state.read(session -> {
            Map<String, List<ActivationMapper.Attempt>> attempts = session.activations().attemptsOfRun(id).stream()
                    .collect(Collectors.groupingBy(ActivationMapper.Attempt::activationId));
            return run(
                    session.runs().byId(id),
                    session.activations().ofRun(id).stream()
                            .map(step -> step(step, attempts.getOrDefault(step.id(), List.of())))
                            .toList());
        });
    }

    private static Run run(RunRow row, List<Run.Step> steps) {
        Map<String, Object> parameters = StoredJson.readValues(row.parameters());
        parameters.remove(RunParameters.RUN_ID);
        return new Run(
                row.id(),
                row.flow(),
                row.version(),
                row.flowFile(),
                row.status(),
                row.startedBy(),
                row.startedAt(),
                row.endedAt(),
                parameters,
                row.error(),
                steps);
    }

    private static Run.Step step(Activation row, List<ActivationMapper.Attempt> attempts) {
        Effects effects = row.readEffects();
        Optional<Findings> findings = Optional.ofNullable(effects.findings());
        return new Run.Step(
                row.stepId(),
                row.stepName(),
                row.stepType(),
                row.status(),
                row.attempts(),
                row.rowCount(),
                row.fusedInto(),
                row.startedAt(),
                row.endedAt(),
                row.sqlText(),
                row.error(),
                effects.wrote(),
                effects.notes(),
                findings.map(Findings::profile).orElse(null),
                findings.map(Findings::sample).orElse(null),
                findings.map(Findings::checks).orElse(null),
                attempts.stream()
                        .map(each -> new Run.Attempt(
                                each.attempt(),
                                each.node(),
                                each.startedAt(),
                                each.endedAt(),
                                each.sqlText(),
                                each.error()))
                        .toList());
    }
}
