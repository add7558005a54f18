package dev.sluice.steps;

import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.database.StoredColumn;
import dev.sluice.connectors.database.Table;
import dev.sluice.connectors.file.FileSettings;
import dev.sluice.planner.Plan;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.tree.Relation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Where a step's rows can be read again. It is stored with the run, so that any later step can plan from it. */
public sealed interface Origin {
    /** Adds the rows to a plan. */
    Relation.Ref open(Plan plan, String name, String owner, Workspace workspace, Work work);

    Location location();

    /** @param staged the table is the run's own, and goes when the run ends */
    record InTable(String connection, TableName table, List<Relation.Field> fields, boolean staged) implements Origin {
        public static InTable of(Database database, Table table) {
            return new InTable(database.name(), table.name(), fieldsOf(table.columns()), false);
        }

        @Override
        public Relation.Ref open(Plan plan, String name, String owner, Workspace workspace, Work work) {
            return plan.stored(name, owner, workspace.database(connection), new Relation.Scan(table, fields));
        }

        @Override
        public Location location() {
            return new Location(connection, table.toString());
        }
    }

    record InQuery(String connection, String sql, List<Relation.Field> fields) implements Origin {
        public static InQuery of(Database database, String sql) {
            return new InQuery(database.name(), sql, fieldsOf(database.describe(sql)));
        }

        @Override
        public Relation.Ref open(Plan plan, String name, String owner, Workspace workspace, Work work) {
            return plan.stored(name, owner, workspace.database(connection), new Relation.NativeQuery(sql, fields));
        }

        @Override
        public Location location() {
            return new Location(connection, null);
        }
    }

    record InFile(String path, FileSettings settings) implements Origin {
        @Override
        public Relation.Ref open(Plan plan, String name, String owner, Workspace workspace, Work work) {
            return plan.file(name, owner, workspace.readFile(path, settings, work));
        }

        @Override
        public Location location() {
            return Location.file(path);
        }
    }

    /** A file that a sink wrote, whose types need no finding. */
    record InWrittenFile(String path, List<Column> columns) implements Origin {
        @Override
        public Relation.Ref open(Plan plan, String name, String owner, Workspace workspace, Work work) {
            return plan.file(name, owner, workspace.readBack(path, columns, work));
        }

        @Override
        public Location location() {
            return Location.file(path);
        }
    }

    private static List<Relation.Field> fieldsOf(List<StoredColumn> columns) {
        Set<String> names = new HashSet<>();
        columns.stream().filter(column -> !names.add(Names.fold(column.name()))).forEach(column -> {
            throw SluiceException.invalid("two columns are named " + Names.quoted(column.name())
                    + ", letter case aside. Read them with a query that renames one.");
        });
        return columns.stream()
                .map(column -> new Relation.Field(column.column(), column.reading()))
                .toList();
    }
}
