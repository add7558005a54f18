package dev.sluice.connectors.database;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import dev.sluice.sql.dialect.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a database holds. Subclasses look up exact names; matching them as users write them is done here. */
public abstract class Catalog {
    /** The name of Sluice's own schema, and the start of the names of its tables. */
    public static final String OWN = "_sluice";

    protected final Dialect dialect;

    protected Catalog(Dialect dialect) {
        this.dialect = dialect;
    }

    /** The schemas in which a bare name is looked for. New tables go into the first. */
    public abstract List<String> searchPath(Session session);

    public abstract List<String> schemas(Session session);

    /** The tables and views of one schema, or with null of all but the system's. */
    public abstract List<TableName> names(Session session, @Nullable String schema);

    public abstract Optional<Definition> definition(Session session, String schema, String name);

    /** The columns of a query, which is not run. */
    public abstract List<Slot> describe(Session session, String query);

    public final Optional<Definition> find(Session session, TableName name) {
        String given = name.schema();
        String table = dialect.storedName(name.name());
        List<String> path = given == null ? searchPath(session) : List.of(dialect.storedName(given));
        for (String schema : path) {
            Optional<Definition> exact = definition(session, schema, table);
            if (exact.isPresent()) {
                return exact;
            }
        }
        for (String schema :
                given == null ? path : schema(session, given).stream().toList()) {
            Optional<TableName> similar = Names.find(names(session, schema), TableName::name, table);
            if (similar.isPresent()) {
                return definition(session, schema, similar.get().name());
            }
        }
        return Optional.empty();
    }

    /** The stored name of a schema that exists. */
    public final Optional<String> schema(Session session, String name) {
        return Names.find(schemas(session), Function.identity(), dialect.storedName(name));
    }

    /** The full name for a table that does not exist yet. */
    public final TableName place(Session session, TableName name) {
        String given = name.schema();
        return new TableName(
                given == null ? defaultSchema(session) : schema(session, given).orElse(given), name.name());
    }

    public final String defaultSchema(Session session) {
        return searchPath(session).stream()
                .findFirst()
                .orElseThrow(() -> SluiceException.invalid(
                        "the connection has no default schema. Write the table's name as schema.table."));
    }

    /** The table that a write changes, if it exists. */
    public final Optional<Definition> target(Session session, TableName name) {
        Optional<Definition> found = find(session, name);
        if (found.isPresent() && found.get().view()) {
            throw SluiceException.invalid(found.get().name() + " is a view. Write to a table.");
        }
        return found;
    }

    public final SluiceException noSuchTable(Session session, TableName name) {
        List<String> known = names(session, place(session, name).schema()).stream()
                .filter(table -> !isOwn(table))
                .map(TableName::name)
                .toList();
        return SluiceException.invalid("no table " + name + "." + Names.suggest(name.name(), known, "tables"));
    }

    static boolean isOwn(TableName table) {
        return OWN.equals(table.schema()) || table.name().startsWith(OWN + "_");
    }

    protected static List<TableName> tableNames(List<List<String>> rows) {
        return rows.stream().map(row -> new TableName(row.get(0), row.get(1))).toList();
    }
}
