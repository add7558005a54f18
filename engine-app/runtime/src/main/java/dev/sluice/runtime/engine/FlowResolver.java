package dev.sluice.runtime.engine;

import dev.sluice.planner.flow.Element;
import dev.sluice.runtime.Status;
import dev.sluice.runtime.bpmn.Conditions;
import dev.sluice.runtime.execution.ActiveRun;
import dev.sluice.runtime.history.Activation;
import dev.sluice.runtime.program.Program;
import dev.sluice.runtime.program.Wiring;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import dev.sluice.steps.Findings;
import java.util.Map;
import org.flowable.common.engine.api.variable.VariableContainer;
import org.flowable.common.engine.impl.javax.el.ELContext;
import org.flowable.common.engine.impl.javax.el.ELResolver;
import org.flowable.engine.delegate.DelegateExecution;
import org.jspecify.annotations.Nullable;

/**
 * The engine's only expression resolver. It knows the delegates, the parameters and the results of steps. It reaches
 * no Java property and calls no method.
 */
final class FlowResolver extends ELResolver {
    private enum Root {
        VALUES,
        SIZES
    }

    private record StepResult(@Nullable Activation latest) {}

    private final Map<Object, Object> delegates;
    private final ActiveRuns runs;

    FlowResolver(Map<Object, Object> delegates, ActiveRuns runs) {
        this.delegates = delegates;
        this.runs = runs;
    }

    /** The names get a root of their own, so that a parameter may be called like a step type. */
    static String value(String expression) {
        return "${" + Conditions.qualified(expression, Root.VALUES.name()) + "}";
    }

    static String condition(String expression) {
        return value("(" + expression + ") ? true : false");
    }

    static String sizeOf(String list) {
        return "${" + Root.SIZES + "." + list + "}";
    }

    @Override
    public @Nullable Object getValue(ELContext context, @Nullable Object base, Object property) {
        context.setPropertyResolved(true);
        String name = property.toString();
        if (base == null) {
            return delegates.containsKey(name) ? delegates.get(name) : Root.valueOf(name);
        } else if (base instanceof StepResult result) {
            return of(result.latest(), name);
        } else if (!(base instanceof Root)) {
            throw refused();
        }
        DelegateExecution token = (DelegateExecution) context.getContext(VariableContainer.class);
        ActiveRun run = runs.of(token);
        Program program = run.program();
        if (base == Root.SIZES) {
            return program.parameters().list(name).size();
        } else if (name.startsWith(Conditions.STEP)) {
            Element step = Wiring.find(program.graph(), name.substring(Conditions.STEP.length()));
            String round = Rounds.key(program.graph(), step, token, loop -> true);
            return new StepResult(runs.tables().activations().latest(run.id(), step.id(), round));
        } else if (name.startsWith("nrOf") && token.hasVariable(name)) {
            return token.getVariable(name);
        }
        Object value =
                program.parameters().with(Rounds.variables(program, token)).value(name);
        return value instanceof Number || value instanceof Boolean
                ? value
                : Values.text(value, program.parameters().zone());
    }

    /** A step that this round passed by has no rows and has not failed. */
    private static Object of(@Nullable Activation step, String property) {
        if (property.equals("failed")) {
            Findings findings = step == null ? null : step.readEffects().findings();
            return (step != null && step.status() == Status.FAILED)
                    || (findings != null && !findings.broken().isEmpty());
        }
        return step == null || step.rowCount() == null ? 0L : step.rowCount();
    }

    @Override
    public Object invoke(ELContext context, Object base, Object method, Class<?>[] types, Object[] arguments) {
        throw refused();
    }

    @Override
    public void setValue(ELContext context, Object base, Object property, Object value) {
        throw refused();
    }

    private static SluiceException refused() {
        return SluiceException.invalid("an expression can only read parameters and the results of steps.");
    }

    @Override
    public boolean isReadOnly(ELContext context, Object base, Object property) {
        return true;
    }

    @Override
    public Class<?> getType(ELContext context, Object base, Object property) {
        return Object.class;
    }

    @Override
    public Class<?> getCommonPropertyType(ELContext context, Object base) {
        return Object.class;
    }
}
