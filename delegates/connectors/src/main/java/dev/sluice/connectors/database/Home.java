package dev.sluice.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.TableName;
import dev.sluice.sql.dialect.Dialect;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The schema that holds Sluice's marks and staging tables, and their names. */
public record Home(String schema) {
    /** A run that is resumed later than this may repeat a write. */
    public static final int DAYS_MARKS_LAST = 90;

    private static final String MARKS = Catalog.OWN + "_marks";
    private static final String STAGING = Catalog.OWN + "_stage_";

    /**
     * Sluice's own schema where the user may have one, else the default schema. Marks that are only in the default
     * schema stay there, or a grant would make Sluice forget them.
     *
     * @param furnish creates what is missing of a home, and fails unless the user can work in it
     */
    public static Home settle(Session session, Catalog catalog, Consumer<Home> furnish) {
        Optional<Home> fallback =
                catalog.searchPath(session).stream().findFirst().map(Home::new);
        Home own = new Home(Catalog.OWN);
        if (fallback.filter(home -> home.hasMarks(session, catalog)).isEmpty() || own.hasMarks(session, catalog)) {
            try {
                furnish.accept(own);
                return own;
            } catch (SluiceException e) {
                if (e.code() != Code.INVALID || fallback.isEmpty()) {
                    throw e;
                }
            }
        }
        furnish.accept(fallback.orElseThrow());
        return fallback.orElseThrow();
    }

    private boolean hasMarks(Session session, Catalog catalog) {
        return catalog.definition(session, schema, MARKS).isPresent();
    }

    public TableName marks() {
        return new TableName(schema, MARKS);
    }

    public TableName staging(String key) {
        return new TableName(schema, STAGING + key);
    }

    /** The start of the names of the tables that a write to the target works in. */
    public TableName scratch(String targetKey) {
        return new TableName(schema, Catalog.OWN + "_write_" + digest(targetKey));
    }

    /** The tables whose names start with this one's. */
    public static List<TableName> startingWith(Session session, Catalog catalog, TableName prefix) {
        return catalog.names(session, prefix.schema()).stream()
                .filter(table -> table.name().startsWith(prefix.name()))
                .toList();
    }

    /** What stands for a table in locks and marks, however its name is spelt. */
    public static String key(Dialect dialect, TableName table) {
        return Names.fold(dialect.quote(table));
    }

    /** Sixteen hexadecimal digits that stand for the text. */
    public static String digest(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, 8);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
