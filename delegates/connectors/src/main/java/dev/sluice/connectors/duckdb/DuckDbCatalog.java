package dev.sluice.connectors.duckdb;

import static java.util.Objects.requireNonNull;

import dev.sluice.connectors.database.Catalog;
import dev.sluice.connectors.database.Definition;
import dev.sluice.connectors.database.JdbcSession;
import dev.sluice.connectors.database.Outlines;
import dev.sluice.connectors.database.Session;
import dev.sluice.connectors.database.Slot;
import dev.sluice.sql.TableName;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads DuckDB's catalogue functions. */
final class DuckDbCatalog extends Catalog {
    private static final String HERE = " where database_name = '" + DuckDbInstance.CATALOG + "'";
    private static final String RELATIONS =
            "(select schema_name, table_name, false as is_view, comment from duckdb_tables()"
                    + HERE + " union all select schema_name, view_name, true, comment from duckdb_views()" + HERE
                    + " and not internal)";

    private final DuckDbTypes types;

    DuckDbCatalog(DuckDbTypes types) {
        super(types.dialect());
        this.types = types;
    }

    @Override
    public List<String> searchPath(Session session) {
        return List.of("main");
    }

    @Override
    public List<String> schemas(Session session) {
        return session.list("select schema_name from duckdb_schemas()" + HERE);
    }

    @Override
    public List<TableName> names(Session session, @Nullable String schema) {
        return tableNames(session.lookUp("select schema_name, table_name from " + RELATIONS
                + (schema == null ? "" : " where schema_name = " + dialect.string(schema))));
    }

    @Override
    public Optional<Definition> definition(Session session, String schema, String name) {
        String named = "schema_name = " + dialect.string(schema) + " and table_name = " + dialect.string(name);
        TableName table = new TableName(schema, name);
        return session.lookUp("select is_view, comment from " + RELATIONS + " where " + named).stream()
                .findFirst()
                .map(row -> Boolean.parseBoolean(row.get(0))
                        // The catalogue keeps a view's columns as they were when it was made.
                        ? new Definition(table, describe(session, "from " + dialect.quote(table)), true, false)
                        : new Definition(
                                table, slots(session, named), false, row.get(1).equals(Definition.MADE_BY_SLUICE)));
    }

    private List<Slot> slots(Session session, String named) {
        return session
                .lookUp("select column_name, data_type, is_nullable, column_default is not null, is_generated"
                        + " from duckdb_columns()" + HERE + " and " + named + " order by column_index")
                .stream()
                .map(row -> new Slot(
                        row.get(0),
                        types.of(row.get(0), row.get(1)),
                        Boolean.parseBoolean(row.get(2)),
                        Boolean.parseBoolean(row.get(3)),
                        Boolean.parseBoolean(row.get(4))))
                .toList();
    }

    @Override
    public List<Slot> describe(Session session, String query) {
        ((JdbcSession) session).admit(query);
        return session.lookUp("describe (\n" + Outlines.single(query) + "\n)").stream()
                .map(row -> Slot.optional(row.get(0), types.of(row.get(0), row.get(1))))
                .toList();
    }

    /** Whether the table has no constraint, index or column comment that a new table of its columns would lack. */
    boolean isBare(Session session, TableName table) {
        String named = HERE + " and schema_name = " + dialect.string(requireNonNull(table.schema()))
                + " and table_name = " + dialect.string(table.name());
        return session.lookUp(
                        "select 1 from duckdb_tables()" + named + " and (index_count > 0 or check_constraint_count > 0"
                                + " or contains(sql, ' COLLATE ')) union all select 1 from duckdb_columns()" + named
                                + " and comment is not null")
                .isEmpty();
    }
}
