package dev.sluice.steps;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.steps.type.AggregateStep;
import dev.sluice.steps.type.CheckStep;
import dev.sluice.steps.type.DedupeStep;
import dev.sluice.steps.type.ExecuteStep;
import dev.sluice.steps.type.JoinStep;
import dev.sluice.steps.type.NormalizeStep;
import dev.sluice.steps.type.PivotStep;
import dev.sluice.steps.type.SelectStep;
import dev.sluice.steps.type.SinkStep;
import dev.sluice.steps.type.SourceStep;
import dev.sluice.steps.type.TransformStep;
import dev.sluice.steps.type.TruncateStep;
import dev.sluice.steps.type.UnionStep;
import dev.sluice.steps.type.UnpivotStep;
import dev.sluice.steps.type.ValuesStep;
import dev.sluice.steps.type.ViewStep;
import java.util.List;

/** Every step type. */
public final class StepTypes {
    private static final List<StepType> ALL = List.of(
            new SourceStep(),
            new ValuesStep(),
            new TransformStep(),
            new NormalizeStep(),
            new DedupeStep(),
            new JoinStep(),
            new UnionStep(),
            new AggregateStep(),
            new PivotStep(),
            new UnpivotStep(),
            new SelectStep(),
            new ViewStep(),
            new CheckStep(),
            new SinkStep(),
            new TruncateStep(),
            new ExecuteStep());

    private StepTypes() {}

    public static List<StepType> all() {
        return ALL;
    }

    public static StepType named(String name) {
        return ALL.stream()
                .filter(type -> type.name().equals(name))
                .findFirst()
                .orElseThrow(() -> SluiceException.invalid("no step type " + Names.quoted(name) + "."
                        + Names.suggest(name, ALL.stream().map(StepType::name).toList(), "step types")));
    }
}
