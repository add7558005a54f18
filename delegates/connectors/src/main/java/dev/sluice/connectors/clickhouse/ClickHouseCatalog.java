package dev.sluice.connectors.clickhouse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.connectors.database.Catalog;
import dev.sluice.connectors.database.Definition;
import dev.sluice.connectors.database.Layout;
import dev.sluice.connectors.database.NativeType;
import dev.sluice.connectors.database.Session;
import dev.sluice.connectors.database.Slot;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads ClickHouse's system tables. */
final class ClickHouseCatalog extends Catalog {
    /** Types that are stored as String, which a column's comment tells apart. */
    private static final Map<String, Type> COMMENTED = Map.of("sluice: binary", Type.BINARY, "sluice: json", Type.JSON);

    private final ClickHouseTypes types;

    ClickHouseCatalog(ClickHouseTypes types) {
        super(types.dialect());
        this.types = types;
    }

    /** The column as it stands in {@code create table}. */
    String declaration(Layout layout, Slot slot) {
        return layout.declaration(slot)
                + COMMENTED.entrySet().stream()
                        .filter(entry -> entry.getValue().equals(slot.type()))
                        .map(entry -> " comment " + dialect.string(entry.getKey()))
                        .collect(joining());
    }

    @Override
    public List<String> searchPath(Session session) {
        return List.of(((ClickHouseSession) session).http().database());
    }

    @Override
    public List<String> schemas(Session session) {
        return session.list("select name from system.databases");
    }

    @Override
    public List<TableName> names(Session session, @Nullable String schema) {
        return tableNames(
                session.lookUp("select database, name from system.tables where not startsWith(name, '.inner') and "
                        + (schema == null
                                ? "database not in ('', 'system', 'information_schema', 'INFORMATION_SCHEMA')"
                                : "database = " + dialect.string(schema))));
    }

    @Override
    public Optional<Definition> definition(Session session, String schema, String name) {
        TableName table = new TableName(schema, name);
        return session.lookUp("select engine, comment from system.tables where " + is(table, "name")).stream()
                .findFirst()
                .map(row -> new Definition(
                        table,
                        // Unlike system.columns, this never misses a table that is being exchanged.
                        slots(session, "describe table " + dialect.quote(table)),
                        row.get(0).endsWith("View"),
                        row.get(1).equals(Definition.MADE_BY_SLUICE)));
    }

    @Override
    public List<Slot> describe(Session session, String query) {
        return slots(session, "describe (\n" + query.replaceFirst("[;\\s]+$", "") + "\n)");
    }

    private List<Slot> slots(Session session, String describe) {
        String serverZone = ((ClickHouseSession) session).serverZone();
        List<Slot> slots = new ArrayList<>();
        for (List<String> row : session.lookUp(describe)) {
            String filledBy = row.get(2);
            NativeType type = types.of(row.get(0), row.get(1), serverZone);
            Type commented = COMMENTED.get(row.get(4));
            if (!filledBy.equals("EPHEMERAL")) {
                slots.add(new Slot(
                        row.get(0),
                        commented != null && type.name().equals("String") ? types.created(commented) : type,
                        ClickHouseTypes.takesNull(row.get(1)),
                        !filledBy.isEmpty(),
                        filledBy.equals("MATERIALIZED") || filledBy.equals("ALIAS")));
            }
        }
        return slots;
    }

    /** The condition that finds a table in a system table whose column for the table's name is given. */
    String is(TableName table, String nameColumn) {
        return "database = " + dialect.string(requireNonNull(table.schema())) + " and " + nameColumn + " = "
                + dialect.string(table.name());
    }

    Optional<Storage> storage(Session session, TableName table) {
        return session
                .lookUp("select uuid, engine, arrayStringConcat(dependencies_table, ', '),"
                        + " position(create_table_query, '" + Fence.NAME + "') > 0 from system.tables where "
                        + is(table, "name"))
                .stream()
                .findFirst()
                .map(row -> new Storage(
                        row.get(0), row.get(1), row.get(2), row.get(3).equals("1")));
    }
}
