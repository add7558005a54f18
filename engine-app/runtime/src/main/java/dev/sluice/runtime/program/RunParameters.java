package dev.sluice.runtime.program;

import static java.util.Objects.requireNonNull;

import dev.sluice.planner.flow.Element;
import dev.sluice.planner.flow.Flow;
import dev.sluice.runtime.bpmn.Conditions;
import dev.sluice.runtime.project.ProjectConfig;
import dev.sluice.sql.Names;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.TextForms;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import dev.sluice.sql.tree.Expr;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a run's parameters: {@code -p} over the flow's data objects over the project's vars. */
public final class RunParameters {
    public static final String RUN_ID = "runId";
    public static final String SCHEDULED_AT = "scheduledAt";
    public static final String ERROR = "error";

    private RunParameters() {}

    /** Every name that the flow declares or refers to. */
    public static Set<String> namesIn(Flow flow) {
        Set<String> names = new TreeSet<>();
        flow.parameters().forEach(parameter -> names.add(parameter.name()));
        expressions(flow)
                .flatMap(expression -> Conditions.reads(expression).stream())
                .filter(read -> read.property() == null)
                .forEach(read -> names.add(read.name()));
        for (Element element : flow.elements()) {
            if (element.isStep()) {
                Stream.concat(
                                element.step().settings().values().stream(),
                                Stream.ofNullable(element.step().retries()))
                        .forEach(text -> names.addAll(Parameters.mentionedIn(text)));
            }
            Optional.ofNullable(element.repeat()).map(Element.Repeat::list).ifPresent(names::add);
        }
        return names;
    }

    /** The conditions of its arrows and loops. */
    static Stream<String> expressions(Flow flow) {
        return Stream.concat(
                        flow.arrows().stream().map(Flow.Arrow::condition),
                        flow.elements().stream()
                                .flatMap(element -> Stream.ofNullable(element.repeat()))
                                .flatMap(repeat -> Stream.of(repeat.count(), repeat.until())))
                .filter(Objects::nonNull);
    }

    /** @param problems takes the message for each value that is wrong */
    public static Parameters of(
            Flow flow, ProjectConfig config, Map<String, String> given, String runId, Consumer<String> problems) {
        Parameters clock = Parameters.none(config.zone());
        Set<String> used = namesIn(flow);
        Map<String, Object> values = new LinkedHashMap<>(config.vars(used));
        values.put(SCHEDULED_AT, clock.now());
        Map<String, Type> types = new HashMap<>();
        values.forEach((name, value) -> types.put(
                name, value instanceof List ? Type.TEXT : Expr.Literal.of(value).type()));
        BiConsumer<String, String> assign = (name, text) -> {
            Object value = read(text, types.getOrDefault(name, Type.TEXT), flow, name, config.zone());
            if (value == null) {
                problems.accept("parameter " + Names.quoted(name) + " is " + Values.shown(text) + ", which is not "
                        + TextForms.hint(widened(requireNonNull(types.get(name)))) + ".");
            } else {
                values.put(name, value);
            }
        };
        for (Flow.Parameter parameter : flow.parameters()) {
            types.put(parameter.name(), parameter.type());
            if (parameter.value() != null) {
                assign.accept(parameter.name(), parameter.value());
            }
        }
        given.forEach((name, text) -> {
            if (!name.equals(RUN_ID)
                    && (used.contains(name)
                            || values.containsKey(name)
                            || config.varNames().contains(name))) {
                assign.accept(name, text);
            } else {
                problems.accept("the flow has no parameter " + Names.quoted(name) + " to set."
                        + Names.suggest(name, used, "parameters"));
            }
        });
        values.put(RUN_ID, runId);
        return clock.with(values);
    }

    /** A var's type is only what its value looks like, so a whole number there does not forbid a fraction. */
    private static @Nullable Object read(String text, Type type, Flow flow, String name, ZoneId zone) {
        Object value = TextForms.read(text, type.kind(), zone);
        boolean declared = flow.parameters().stream()
                .anyMatch(parameter -> parameter.name().equals(name));
        return value == null && !declared && type.isNumber() ? TextForms.read(text, Type.Kind.DECIMAL, zone) : value;
    }

    private static Type widened(Type type) {
        return type.is(Type.Kind.DECIMAL) ? Type.DOUBLE : type;
    }

    /** What one round of a multi-instance loop adds. */
    public static Map<String, Object> ofRound(Element.Repeat repeat, long index, Parameters parameters) {
        Map<String, Object> values = new HashMap<>(Map.of(repeat.index(), index));
        if (repeat.item() != null && repeat.list() != null) {
            List<?> list = parameters.list(repeat.list());
            values.put(repeat.item(), index < list.size() ? list.get((int) index) : "");
        }
        return values;
    }
}
