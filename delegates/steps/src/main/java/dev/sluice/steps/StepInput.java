package dev.sluice.steps;

import dev.sluice.sql.Names;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.syntax.Parser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Something that a step reads.
 *
 * @param key what the step asks for it by
 * @param setting the one that a problem with it belongs to
 * @param steps ids or names; none for the nearest before it
 * @param many whether it is all of those that ran, and not exactly one
 */
public record StepInput(String key, String setting, List<String> steps, boolean many) {
    /** The key of a step that is read as a table. */
    static String keyOf(String table) {
        return "table " + Names.fold(table);
    }

    /** The inputs that a step's settings name or imply. The settings have to be well-formed. */
    public static List<StepInput> of(StepType type, Map<String, String> settings, Parameters parameters) {
        List<StepInput> inputs = new ArrayList<>();
        for (Setting<?> setting : type.settings()) {
            Parser parser = new Parser(parameters);
            Optional<?> value = setting.from(settings, parser);
            if (setting.kind() == Setting.Kind.STEP || setting.kind() == Setting.Kind.STEPS) {
                boolean many = setting.kind() == Setting.Kind.STEPS;
                List<String> names = value.stream()
                        .flatMap(text -> many ? Stream.of(text.toString().split(",")) : Stream.of(text.toString()))
                        .map(name -> name.strip().replaceAll("^\"(.*)\"$", "$1"))
                        .toList();
                inputs.add(new StepInput(setting.name(), setting.name(), names, many));
            }
            parser.tables().stream()
                    .filter(table -> !Seeds.isSeed(table))
                    .forEach(table -> inputs.add(new StepInput(
                            keyOf(table.name()),
                            setting.name(),
                            List.of(table.schema() == null ? table.name() : table.toString()),
                            false)));
        }
        return inputs;
    }
}
