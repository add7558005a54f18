package dev.sluice.runtime.engine;

import dev.sluice.steps.StepTypes;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;
import org.flowable.bpmn.model.InclusiveGateway;
import org.flowable.common.engine.impl.history.HistoryLevel;
import org.flowable.common.engine.impl.javax.el.ELResolver;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.ProcessEngineConfiguration;
import org.flowable.engine.impl.bpmn.behavior.InclusiveGatewayActivityBehavior;
import org.flowable.engine.impl.bpmn.parser.factory.DefaultActivityBehaviorFactory;
import org.flowable.engine.impl.cfg.StandaloneProcessEngineConfiguration;
import org.flowable.engine.impl.delegate.invocation.DefaultDelegateInterceptor;
import org.flowable.engine.impl.el.ProcessExpressionManager;
import org.flowable.job.service.impl.asyncexecutor.AsyncJobExecutorConfiguration;
import org.flowable.job.service.impl.asyncexecutor.ExecuteAsyncRunnableFactory;

/** Configures Flowable, without Spring. */
final class EngineFactory {
    /** How soon a due retry starts. New jobs do not wait for a poll. */
    private static final Duration POLL = Duration.ofMillis(250);

    /** No other engine takes this one's jobs, so their locks need never run out. */
    private static final Duration JOB_LOCK = Duration.ofDays(24);

    private EngineFactory() {}

    /** @param tablesMade whether this version of Flowable has made its tables, so that it need not look for them */
    static ProcessEngine build(
            DataSource state,
            boolean tablesMade,
            ActiveRuns runs,
            StepJobs jobs,
            ExecuteAsyncRunnableFactory runnables) {
        // It keeps this engine's jobs apart from those of others on the same database.
        String jobCategory = "run-" + UUID.randomUUID();
        StandaloneProcessEngineConfiguration config = new StandaloneProcessEngineConfiguration();
        config.setEngineName(jobCategory);
        config.setDataSource(state);
        config.setDatabaseSchemaUpdate(tablesMade ? "none" : ProcessEngineConfiguration.DB_SCHEMA_UPDATE_TRUE);
        config.setIdGenerator(() -> UUID.randomUUID().toString());
        config.setHistoryLevel(HistoryLevel.ACTIVITY);
        config.setDisableIdmEngine(true);
        config.setDisableEventRegistry(true);
        config.setCreateDiagramOnDeploy(false);
        config.setProcessDefinitionCacheLimit(500);

        Map<Object, Object> delegates =
                new HashMap<>(Map.of(Rounds.BEAN, new Rounds(runs), DeadEnd.BEAN, new DeadEnd(runs)));
        StepTypes.all().forEach(type -> delegates.put(type.name(), new StepDelegate(type, runs, jobCategory)));
        config.setBeans(delegates);
        config.setExpressionManager(new ProcessExpressionManager(new DefaultDelegateInterceptor(), delegates) {
            @Override
            protected List<ELResolver> createDefaultElResolvers() {
                return List.of(new FlowResolver(delegates, runs));
            }
        });
        config.setActivityBehaviorFactory(new DefaultActivityBehaviorFactory() {
            @Override
            public InclusiveGatewayActivityBehavior createInclusiveGatewayActivityBehavior(InclusiveGateway gateway) {
                return new JoinBehavior(runs);
            }
        });

        config.addCustomJobHandler(jobs);
        config.setFailedJobCommandFactory(jobs);
        config.addEnabledJobCategory(jobCategory);
        config.setAsyncExecutorExecuteAsyncRunnableFactory(runnables);
        config.setAsyncExecutorActivate(true);
        AsyncJobExecutorConfiguration executor = config.getAsyncExecutorConfiguration();
        executor.setDefaultTimerJobAcquireWaitTime(POLL);
        executor.setDefaultAsyncJobAcquireWaitTime(POLL.multipliedBy(4));
        executor.setAsyncJobLockTime(JOB_LOCK);
        executor.setResetExpiredJobEnabled(false);
        return config.buildProcessEngine();
    }
}
