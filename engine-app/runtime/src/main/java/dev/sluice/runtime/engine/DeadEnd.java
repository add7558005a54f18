package dev.sluice.runtime.engine;

import dev.sluice.planner.flow.Element;
import dev.sluice.runtime.Problem;
import dev.sluice.runtime.execution.ActiveRun;
import dev.sluice.runtime.program.Program;
import dev.sluice.runtime.program.RunParameters;
import dev.sluice.sql.SluiceException;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.JavaDelegate;

/** Fails the run where a token cannot go on. The token stays, so that no join or sub-process takes it as done. */
final class DeadEnd implements JavaDelegate {
    static final String BEAN = "sluiceDeadEnd";

    private final ActiveRuns runs;

    DeadEnd(ActiveRuns runs) {
        this.runs = runs;
    }

    @Override
    public void execute(DelegateExecution execution) {
        ActiveRun run = runs.of(execution);
        Program program = run.program();
        String id = execution.getCurrentActivityId();
        boolean stuck = id.startsWith(ExecutableModel.NO_WAY_OUT);
        Element element = program.graph().element(stuck ? id.substring(ExecutableModel.NO_WAY_OUT.length()) : id);
        String message = element.kind() instanceof Element.ErrorEnd end
                ? "the flow ended with the error " + end.code() + "."
                        + (execution.getVariable(RunParameters.ERROR) instanceof String cause
                                ? " Before that: " + cause
                                : "")
                : "no condition on the arrows out of it holds. Add a default arrow.";
        runs.tables()
                .runs()
                .blame(
                        run.id(),
                        Problem.at(program.file(), element, SluiceException.invalid(message))
                                .toString());
    }
}
