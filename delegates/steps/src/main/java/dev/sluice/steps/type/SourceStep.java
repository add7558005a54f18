package dev.sluice.steps.type;

import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.file.FileSettings;
import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.Names;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.steps.Origin;
import dev.sluice.steps.Outcome;
import dev.sluice.steps.Setting;
import dev.sluice.steps.Setting.Kind;
import dev.sluice.steps.StepContext;
import dev.sluice.steps.StepType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

public final class SourceStep implements StepType.Acting {
    private static final Setting<String> FILE =
            Setting.text("file", Kind.FILE, "A CSV or XLSX file, relative to the project.");

    private static final Setting<TableName> TABLE = Setting.table("table", "A table or view: `name` or `schema.name`.");
    private static final Setting<String> QUERY =
            Setting.raw("query", Kind.NATIVE_SQL, "One query in the database's own SQL.");
    private static final Setting<String> SHEET =
            Setting.text("sheet", Kind.TEXT, "The sheet of a workbook. By default, the first.");
    private static final Setting<String> HEADER = Setting.text(
            "header", Kind.TEXT, "`true`, `false`, or the number of the header's row. By default it is found.");
    private static final Setting<String> ENCODING =
            Setting.text("encoding", Kind.TEXT, "Of a CSV file, such as `windows-1251`. By default it is found.");
    private static final Setting<String> DELIMITER =
            Setting.text("delimiter", Kind.TEXT, "Of a CSV file. By default it is found.");
    private static final Setting<List<DeclaredType>> TYPES = Setting.types(
            "Types for a file's columns: `code text, \"Дата\" date 'dd.MM.yyyy'`. The others are found over the whole file.");

    private static final List<Setting<?>> FOR_FILES = List.of(SHEET, HEADER, ENCODING, DELIMITER, TYPES);

    @Override
    public String name() {
        return "source";
    }

    @Override
    public String summary() {
        return "Yields the rows of a table, a query or a file.";
    }

    @Override
    public List<Setting<?>> settings() {
        return Stream.concat(Stream.of(TABLE, QUERY, FILE, Setting.CONNECTION), FOR_FILES.stream())
                .toList();
    }

    @Override
    public List<List<Setting<?>>> alternatives() {
        return List.of(List.of(TABLE, QUERY, FILE));
    }

    @Override
    public Outcome act(StepContext step) {
        if (step.has(FILE)) {
            return Outcome.reading(file(step));
        }
        step.refuse(FOR_FILES, "this setting is for a file, and the source is not one.");
        Database database = step.database();
        return Outcome.reading(
                step.has(TABLE) ? Origin.InTable.of(database, step.table(database, TABLE)) : query(step, database));
    }

    private static Origin query(StepContext step, Database database) {
        List<String> statements = step.statements(database, QUERY);
        return step.in(QUERY, () -> {
            if (statements.size() > 1) {
                throw SluiceException.invalid("a source reads one query, and here are " + statements.size()
                        + " statements. Put the others in an execute step.");
            }
            return Origin.InQuery.of(database, statements.get(0));
        });
    }

    /** How to read a file, from settings given outside a flow. */
    public static FileSettings fileSettings(Map<String, String> given, Parameters parameters) {
        List<String> names = FOR_FILES.stream().map(Setting::name).toList();
        given.keySet().stream().filter(name -> !names.contains(name)).forEach(name -> {
            throw SluiceException.invalid(
                    "a file has no setting " + Names.quoted(name) + "." + Names.suggest(name, names, "settings"));
        });
        return new FileSettings(
                SHEET.from(given, parameters).orElse(null),
                HEADER.from(given, parameters).orElse(null),
                ENCODING.from(given, parameters).orElse(null),
                DELIMITER.from(given, parameters).orElse(null),
                TYPES.from(given, parameters).orElse(List.of()),
                parameters.zone());
    }

    private static Origin file(StepContext step) {
        FileSettings settings = fileSettings(step.given(FOR_FILES), step.parameters());
        String path = step.get(FILE);
        step.in(FILE, () -> step.workspace().readFile(path, settings, step.work()))
                .notes()
                .forEach(step.work()::note);
        return new Origin.InFile(path, settings);
    }
}
