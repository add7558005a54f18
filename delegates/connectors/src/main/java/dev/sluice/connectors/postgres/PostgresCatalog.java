package dev.sluice.connectors.postgres;

import dev.sluice.connectors.database.Catalog;
import dev.sluice.connectors.database.Definition;
import dev.sluice.connectors.database.JdbcSession;
import dev.sluice.connectors.database.NativeType;
import dev.sluice.connectors.database.Outlines;
import dev.sluice.connectors.database.Session;
import dev.sluice.connectors.database.Slot;
import dev.sluice.sql.TableName;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgResultSet;

/** Reads pg_catalog. */
final class PostgresCatalog extends Catalog {
    private static final String RELATIONS =
            "pg_class c join pg_namespace n on n.oid = c.relnamespace and c.relkind in ('r', 'p', 'f', 'v', 'm')";

    /** The fields of {@link PostgresTypes.Stored} for the type {@code b.type}, which is {@code t} in pg_type. */
    private static final String TYPE_FIELDS =
            "t.typname, b.modifier, t.typtype = 'e', format_type(b.type, -1), format_type(b.type, b.modifier)";

    private final PostgresTypes types;

    PostgresCatalog(PostgresTypes types) {
        super(types.dialect());
        this.types = types;
    }

    @Override
    public List<String> searchPath(Session session) {
        return session.list("select unnest(current_schemas(false))");
    }

    @Override
    public List<String> schemas(Session session) {
        return session.list("select nspname from pg_namespace");
    }

    @Override
    public List<TableName> names(Session session, @Nullable String schema) {
        return tableNames(session.lookUp("select n.nspname, c.relname from " + RELATIONS + " where "
                + (schema == null
                        ? "n.nspname !~ '^pg_' and n.nspname <> 'information_schema'"
                        : "n.nspname = " + dialect.string(schema))));
    }

    /** A domain stands for the type at the bottom of its chain. */
    @Override
    public Optional<Definition> definition(Session session, String schema, String name) {
        List<List<String>> rows =
                session.lookUp("""
                with recursive b as (
                  select c.oid, c.relkind, a.attnum, a.attname, a.atttypid as type, a.atttypmod as modifier,
                    a.attnotnull as required, a.atthasdef or a.attidentity <> '' as defaulted,
                    a.attgenerated <> '' or a.attidentity = 'a' as generated
                  from %s join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped
                  where n.nspname = %s and c.relname = %s
                  union all
                  select b.oid, b.relkind, b.attnum, b.attname, t.typbasetype, t.typtypmod,
                    b.required or t.typnotnull, b.defaulted or t.typdefault is not null, b.generated
                  from b, lateral (select * from pg_type where oid = b.type offset 0) t where t.typtype = 'd')
                select %s, b.attname, col_description(b.oid, b.attnum), b.required, b.defaulted, b.generated,
                  b.relkind in ('v', 'm'), obj_description(b.oid, 'pg_class')
                from b, lateral (select * from pg_type where oid = b.type offset 0) t where t.typtype <> 'd'
                order by b.attnum
                """.formatted(RELATIONS, dialect.string(schema), dialect.string(name), TYPE_FIELDS));
        List<Slot> slots = rows.stream().map(this::slot).toList();
        return rows.stream()
                .findFirst()
                .map(row -> new Definition(
                        new TableName(schema, name),
                        slots,
                        is(row.get(10)),
                        row.get(11).equals(Definition.MADE_BY_SLUICE)));
    }

    private Slot slot(List<String> row) {
        String stored = row.get(5);
        String comment = row.get(6);
        String name = dialect.storedName(comment).equals(stored) ? comment : stored;
        return new Slot(name, type(row), !is(row.get(7)), is(row.get(8)), is(row.get(9)));
    }

    @Override
    public List<Slot> describe(Session session, String query) {
        JdbcSession jdbc = (JdbcSession) session;
        List<Slot> slots = new ArrayList<>();
        jdbc.inspect(
                "select * from (\n" + Outlines.single(query) + "\n) as q limit 0",
                result -> slots.addAll(columns(jdbc, result)));
        return slots;
    }

    /** A result names the base type of a domain by itself. */
    List<Slot> columns(Session session, ResultSet result) throws SQLException {
        ResultSetMetaData metadata = result.getMetaData();
        PgResultSet driver = result.unwrap(PgResultSet.class);
        List<String> wanted = new ArrayList<>();
        for (int i = 1; i <= metadata.getColumnCount(); i++) {
            wanted.add(
                    "(" + i + ", cast(" + driver.getColumnOID(i) + " as oid), " + modifier(driver, metadata, i) + ")");
        }
        if (wanted.isEmpty()) {
            return List.of();
        }
        List<Slot> slots = new ArrayList<>();
        for (List<String> row : session.lookUp("select " + TYPE_FIELDS + " from (values " + String.join(", ", wanted)
                + ") as b (place, type, modifier) join pg_type t on t.oid = b.type order by b.place")) {
            slots.add(Slot.optional(metadata.getColumnLabel(slots.size() + 1), type(row)));
        }
        return slots;
    }

    /** Only a decimal's modifier matters to a reader, and the driver gives it in two parts. */
    private static int modifier(PgResultSet result, ResultSetMetaData metadata, int index) throws SQLException {
        boolean bounded = result.getColumnOID(index) == Oid.NUMERIC && metadata.getPrecision(index) > 0;
        return bounded ? ((metadata.getPrecision(index) << 16) | (metadata.getScale(index) & 0x7FF)) + 4 : -1;
    }

    private NativeType type(List<String> row) {
        return types.of(new PostgresTypes.Stored(
                row.get(0), Integer.parseInt(row.get(1)), is(row.get(2)), row.get(3), row.get(4)));
    }

    private static boolean is(String truth) {
        return truth.equals("t");
    }
}
