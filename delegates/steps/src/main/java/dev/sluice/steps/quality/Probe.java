package dev.sluice.steps.quality;

import dev.sluice.connectors.RowCollector;
import dev.sluice.connectors.database.Database;
import dev.sluice.sql.Values;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Select.Output;
import dev.sluice.steps.StepContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks small questions about rows. In a rehearsal every answer is empty. */
public record Probe(StepContext step, Database place) {
    private static final long SAMPLE_ROWS = 10;

    List<List<@Nullable Object>> rows(Select select) {
        return step.computation()
                .with(step.define(select), place, site -> RowCollector.all(site.stream(), step.work()));
    }

    /** Aggregates over all rows, in one scan. */
    Optional<List<@Nullable Object>> totals(Relation.Input input, List<Expr> aggregates) {
        List<Output> outputs = IntStream.range(0, aggregates.size())
                .mapToObj(i -> new Output("total_" + i, aggregates.get(i)))
                .toList();
        return rows(new Select(input, List.of(), null, Select.Grouping.WHOLE, outputs, false, Select.Ordering.NONE))
                .stream()
                .findFirst();
    }

    /** The first few rows, each by its column names. */
    public List<Map<String, @Nullable Object>> sample(Select select) {
        List<Map<String, @Nullable Object>> sample = new ArrayList<>();
        for (List<@Nullable Object> row : rows(select.with(new Select.Ordering(List.of(), SAMPLE_ROWS, 0)))) {
            Map<String, @Nullable Object> named = new LinkedHashMap<>();
            select.outputs().forEach(output -> named.put(output.name(), shown(row.get(named.size()))));
            sample.add(named);
        }
        return sample;
    }

    /** A value as {@link Findings} hold it. */
    @Nullable
    Object shown(@Nullable Object value) {
        boolean plain =
                value instanceof Boolean || (value instanceof Number number && Double.isFinite(number.doubleValue()));
        return (value == null || plain)
                ? value
                : Values.text(value, step.parameters().zone());
    }

    Expr call(String function, Expr... operands) {
        return step.calls().call(function, List.of(operands));
    }

    /** The rows for which the condition is true. */
    Expr countWhere(Expr condition) {
        return call("count", call("if", condition, Expr.Literal.of(1L), Expr.Literal.NULL));
    }
}
