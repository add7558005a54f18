package dev.sluice.steps;

import dev.sluice.connectors.file.FileRows;
import dev.sluice.connectors.file.FileSettings;
import dev.sluice.sql.Names;
import dev.sluice.sql.TableName;
import java.util.List;

/** The small tables of a project: {@code seeds/NAME.csv} is read as {@code seeds.NAME}. */
public final class Seeds {
    private static final String FOLDER = "seeds";

    private Seeds() {}

    public static boolean isSeed(TableName name) {
        return name.schema() != null && Names.same(name.schema(), FOLDER);
    }

    public static FileRows rows(String name, StepContext step) {
        FileSettings found = new FileSettings(
                null, null, null, null, List.of(), step.parameters().zone());
        return step.workspace().readFile(FOLDER + "/" + name + ".csv", found, step.work());
    }
}
