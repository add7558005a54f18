package dev.sluice.steps.quality;

import static java.util.Objects.requireNonNull;

import dev.sluice.sql.Type;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.Select.Output;
import dev.sluice.steps.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Works out the statistics of columns. */
public record Profiler(Probe probe, Relation.Input input) {
    /** PostgreSQL takes 1,664 outputs in a select. */
    private static final int COLUMNS_IN_A_SCAN = 200;

    private static final int STATISTICS = 8;

    /** @param top how many of its commonest values a column gets */
    public List<Findings.Profile> of(List<Output> columns, Function<String, Long> top) {
        List<Findings.Profile> profiles = new ArrayList<>();
        for (int first = 0; first < columns.size(); first += COLUMNS_IN_A_SCAN) {
            List<Output> some = columns.subList(first, Math.min(columns.size(), first + COLUMNS_IN_A_SCAN));
            List<Expr> aggregates = new ArrayList<>(List.of(probe.call("count")));
            some.forEach(column -> aggregates.addAll(statistics(comparable(column.value()))));
            probe.totals(input, aggregates).ifPresent(totals -> {
                for (int i = 0; i < some.size(); i++) {
                    profiles.add(profile(
                            some.get(i),
                            (Long) requireNonNull(totals.get(0)),
                            totals.subList(1 + i * STATISTICS, totals.size()),
                            top));
                }
            });
        }
        return profiles;
    }

    private Expr comparable(Expr value) {
        boolean asText = value.type().is(Type.Kind.JSON)
                || value.type().is(Type.Kind.OTHER)
                || value.type().is(Type.Kind.NULL);
        return asText ? probe.step().calls().coercions().cast(value, Type.TEXT) : value;
    }

    private List<Expr> statistics(Expr value) {
        Expr none = Expr.Literal.NULL;
        boolean text = value.type().is(Type.Kind.TEXT);
        boolean ordered = !value.type().is(Type.Kind.BINARY);
        Expr length = text ? probe.call("length", value) : none;
        return List.of(
                probe.countWhere(
                        probe.call("is null", text ? probe.call("nullif", value, Expr.Literal.of("")) : value)),
                probe.step().calls().call("count", List.of(value), true, null),
                ordered ? probe.call("min", value) : none,
                ordered ? probe.call("max", value) : none,
                value.type().isNumber() ? probe.call("avg", value) : none,
                text ? probe.call("min", length) : none,
                text ? probe.call("avg", length) : none,
                text ? probe.call("max", length) : none);
    }

    private Findings.Profile profile(
            Output column, long rows, List<@Nullable Object> totals, Function<String, Long> top) {
        IntFunction<@Nullable Object> at = index -> probe.shown(totals.get(index));
        return new Findings.Profile(
                column.name(),
                rows,
                (Long) requireNonNull(totals.get(0)),
                at.apply(1),
                at.apply(2),
                at.apply(3),
                at.apply(4),
                at.apply(5),
                at.apply(6),
                at.apply(7),
                commonest(comparable(column.value()), top.apply(column.name())));
    }

    private List<Findings.Frequency> commonest(Expr value, long limit) {
        if (limit == 0 || value instanceof Expr.Literal) {
            return List.of();
        }
        Expr count = probe.call("count");
        Select groups = new Select(
                input,
                List.of(),
                probe.call("not", probe.call("is null", value)),
                new Select.Grouping(List.of(value), null),
                List.of(new Output("value", value), new Output("rows", count)),
                false,
                new Select.Ordering(
                        List.of(new Select.SortKey(count, true, false), new Select.SortKey(value, false, false)),
                        limit,
                        0));
        return probe.rows(groups).stream()
                .map(row -> new Findings.Frequency(probe.shown(row.get(0)), (Long) requireNonNull(row.get(1))))
                .toList();
    }
}
