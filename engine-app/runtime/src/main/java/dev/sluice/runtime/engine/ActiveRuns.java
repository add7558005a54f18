package dev.sluice.runtime.engine;

import static java.util.Objects.requireNonNull;

import dev.sluice.runtime.execution.ActiveRun;
import dev.sluice.runtime.history.StateStore;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.flowable.common.engine.impl.context.Context;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.impl.util.CommandContextUtil;

/** The runs that this engine is working on. A run's id is the id of its process instance. */
final class ActiveRuns {
    private final Map<String, ActiveRun> runs = new ConcurrentHashMap<>();
    private final StateStore state;

    ActiveRuns(StateStore state) {
        this.state = state;
    }

    Map<String, ActiveRun> byId() {
        return runs;
    }

    ActiveRun of(DelegateExecution execution) {
        return requireNonNull(runs.get(execution.getProcessInstanceId()));
    }

    /** Sluice's own tables, within the engine's current transaction. */
    StateStore.Session tables() {
        return state.within(CommandContextUtil.getDbSqlSession(Context.getCommandContext())
                .getSqlSession()
                .getConnection());
    }
}
