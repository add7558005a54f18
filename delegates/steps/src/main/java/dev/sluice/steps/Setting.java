package dev.sluice.steps;

import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.Names;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.syntax.Parser;
import dev.sluice.sql.syntax.Syntax;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One setting of a step type. Validation and the reference page come from this declaration.
 *
 * @param fallback the text that stands for the setting where it is left out
 * @param reader turns the text into its meaning, or fails with a message for the user
 */
public record Setting<T>(
        String name,
        Kind kind,
        String help,
        boolean required,
        @Nullable String fallback,
        List<String> choices,
        BiFunction<Parser, String, T> reader) {

    /** What the text is, and so which editor suits it. */
    public enum Kind {
        TEXT,
        CHOICE,
        CONNECTION,
        TABLE,
        FILE,
        /** The id or name of an earlier step. */
        STEP,
        /** Several, with commas between. */
        STEPS,
        QUERY,
        EXPRESSION,
        SELECT_LIST,
        TYPES,
        NATIVE_SQL,
        CSV
    }

    public static final Setting<String> INPUT =
            step("input", "The step whose rows are read. By default, the nearest one before that yields rows.");

    public static final Setting<String> CONNECTION =
            text("connection", Kind.CONNECTION, "A connection of sluice.yaml.").orElse(Workspace.WAREHOUSE);

    public static <T> Setting<T> parsed(String name, Kind kind, String help, BiFunction<Parser, String, T> reader) {
        return new Setting<>(name, kind, help, false, null, List.of(), reader);
    }

    public static Setting<String> text(String name, Kind kind, String help) {
        return parsed(name, kind, help, (parser, text) -> parser.parameters().substitute(text));
    }

    public static Setting<String> step(String name, String help) {
        return text(name, Kind.STEP, help);
    }

    /** Text into which the step puts the parameters itself, because where they stand decides how. */
    public static Setting<String> raw(String name, Kind kind, String help) {
        return parsed(name, kind, help, (parser, text) -> text);
    }

    public static Setting<TableName> table(String name, String help) {
        return parsed(name, Kind.TABLE, help, Parser::tableName);
    }

    public static Setting<Syntax> expression(String name, String help) {
        return parsed(name, Kind.EXPRESSION, help, Parser::expression);
    }

    /** Several expressions, each under its text as written. */
    public static Setting<Map<String, Syntax>> expressions(String name, String help, String... separators) {
        return parsed(name, Kind.EXPRESSION, help, (parser, text) -> parser.expressions(text, separators));
    }

    public static Setting<List<Syntax.Item>> selectList(String name, String help) {
        return parsed(name, Kind.SELECT_LIST, help, Parser::selectList);
    }

    public static Setting<List<DeclaredType>> types(String help) {
        return parsed("types", Kind.TYPES, help, Parser::types);
    }

    /** One of the values, by its name in any letter case. */
    public static <T> Setting<T> choice(String name, String help, List<T> values) {
        List<String> choices =
                values.stream().map(value -> Names.fold(value.toString())).toList();
        return new Setting<>(name, Kind.CHOICE, help, false, null, choices, (parser, text) -> {
            String given = parser.parameters().substitute(text);
            return Names.find(values, Object::toString, given)
                    .orElseThrow(() -> SluiceException.invalid(
                            Names.quoted(given) + " is not a choice here." + Names.suggest(given, choices, "choices")));
        });
    }

    /** Its meaning among a step's settings, or that of its fallback. */
    public Optional<T> from(Map<String, String> settings, Parameters parameters) {
        return from(settings, new Parser(parameters));
    }

    Optional<T> from(Map<String, String> settings, Parser parser) {
        try {
            return Optional.ofNullable(settings.getOrDefault(name, fallback)).map(text -> reader.apply(parser, text));
        } catch (SluiceException e) {
            throw e.in(name);
        }
    }

    public SluiceException missing() {
        return SluiceException.invalid("this setting is missing. " + help.replace("`", ""))
                .in(name);
    }

    public Setting<T> mandatory() {
        return new Setting<>(name, kind, help, true, fallback, choices, reader);
    }

    public Setting<T> orElse(String text) {
        return new Setting<>(name, kind, help, required, text, choices, reader);
    }
}
