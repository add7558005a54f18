package dev.sluice.steps;

import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.connectors.file.FileSettings;
import dev.sluice.planner.Computation;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import java.util.List;

/** A project's connections and files, as steps reach them. A rehearsal supplies one that changes nothing. */
public interface Workspace extends Computation.Host {
    String WAREHOUSE = "warehouse";

    Database database(String name);

    /** What to throw for a table that a step needs and the database lacks. */
    default RuntimeException missing(Database database, TableName table) {
        List<String> known = database.tables().stream()
                .map(each -> each.schema() == null ? each.name() : each.schema() + "." + each.name())
                .toList();
        String wanted = table.schema() == null ? table.name() : table.schema() + "." + table.name();
        String suggestion = known.stream()
                .filter(name -> Names.fold(name).endsWith("." + Names.fold(table.name())))
                .findFirst()
                .map(name -> " Did you mean " + name + "?")
                .orElseGet(() -> known.isEmpty() ? " It has no tables yet." : Names.suggest(wanted, known, "tables"));
        return SluiceException.invalid("no table " + Names.quoted(wanted) + " on connection "
                + Names.quoted(database.name()) + "." + suggestion);
    }

    FileRows readFile(String path, FileSettings settings, Work work);

    FileRows readBack(String path, List<Column> written, Work work);

    /** Refuses a path that a sink may not write. */
    void checkTarget(String path);

    /** @return the rows written */
    long writeFile(String path, WriteMode mode, RowSource rows, String activation, Work work);
}
