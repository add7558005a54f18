package dev.sluice.runtime.engine;

import static java.util.Objects.requireNonNull;

import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.FlowGraph;
import dev.sluice.runtime.program.Program;
import dev.sluice.runtime.program.RunParameters;
import dev.sluice.sql.SluiceException;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.JavaDelegate;
import org.jspecify.annotations.Nullable;

/**
 * Counts the rounds of loops, so that a step reads what its own round made. As a delegate it stands on each arrow
 * that closes a loop.
 */
final class Rounds implements JavaDelegate {
    static final String BEAN = "sluiceNextRound";

    private static final long MOST_ROUNDS = 100_000;

    private final ActiveRuns runs;

    Rounds(ActiveRuns runs) {
        this.runs = runs;
    }

    @Override
    public void execute(DelegateExecution execution) {
        String counter = execution.getCurrentActivityId();
        DelegateExecution scope = execution.getParent();
        long round = count(scope, counter) + 1;
        if (round >= MOST_ROUNDS) {
            Program program = runs.of(execution).program();
            Element head = program.graph().element(counter.substring(ExecutableModel.NEXT_ROUND.length()));
            throw SluiceException.invalid("the loop at " + head.label() + " has run " + MOST_ROUNDS
                    + " rounds. Check the condition that ends it.");
        }
        scope.setVariableLocal(counter, round);
    }

    private static long count(DelegateExecution scope, String counter) {
        return scope.getVariableLocal(counter) instanceof Number number ? number.longValue() : 0;
    }

    /**
     * The rounds that the token is in, of the loops around an element, outermost first. It ends before the first
     * loop that the token is not in or that is not wanted, so it is the start of the key of any round within.
     */
    static String key(FlowGraph graph, Element element, DelegateExecution token, Predicate<String> wanted) {
        StringBuilder key = new StringBuilder();
        for (String loop : graph.loopsAround(element)) {
            Element head = graph.element(loop);
            DelegateExecution scope = head.parent() == null ? root(token) : inside(head.parent(), token);
            if (scope == null || !wanted.test(loop)) {
                break;
            }
            key.append(count(scope, ExecutableModel.NEXT_ROUND + loop)).append('.');
            if (head.repeat() != null && graph.scopesOf(element).contains(head)) {
                OptionalLong index = index(head, token);
                if (index.isEmpty()) {
                    break;
                }
                key.append(index.getAsLong()).append('.');
            }
        }
        return key.toString();
    }

    /** The parameters that the token has beyond the run's. */
    static Map<String, Object> variables(Program program, DelegateExecution token) {
        Map<String, Object> variables = new HashMap<>();
        for (DelegateExecution at = token; at.getParent() != null; at = at.getParent()) {
            if (at.getParent().isMultiInstanceRoot()) {
                Element loop = program.graph().element(at.getParent().getCurrentActivityId());
                index(loop, token)
                        .ifPresent(index -> RunParameters.ofRound(
                                        requireNonNull(loop.repeat()), index, program.parameters())
                                .forEach(variables::putIfAbsent));
            }
        }
        if (token.getVariable(RunParameters.ERROR) instanceof String error) {
            variables.put(RunParameters.ERROR, error);
        }
        return variables;
    }

    private static OptionalLong index(Element loop, DelegateExecution token) {
        DelegateExecution instance = inside(loop.id(), token);
        return instance != null && instance.getVariableLocal("loopCounter") instanceof Number index
                ? OptionalLong.of(index.longValue())
                : OptionalLong.empty();
    }

    /** The token itself or its nearest ancestor that stands at the element. */
    private static @Nullable DelegateExecution inside(String element, DelegateExecution token) {
        DelegateExecution at = token;
        while (at != null && !element.equals(at.getCurrentActivityId())) {
            at = at.getParent();
        }
        return at;
    }

    private static DelegateExecution root(DelegateExecution token) {
        return token.getParent() == null ? token : root(token.getParent());
    }
}
