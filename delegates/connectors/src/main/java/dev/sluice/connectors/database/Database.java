package dev.sluice.connectors.database;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.sql.Column;
import dev.sluice.sql.TableName;
import dev.sluice.sql.dialect.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * One connection of a project. It connects on first use, may be used from many threads, and fails only with a
 * {@link SluiceException} whose message is fit for the user and holds no secret.
 */
public interface Database extends AutoCloseable {
    String name();

    Dialect dialect();

    boolean readOnly();

    /** The table or view, matched exactly or else ignoring case. */
    Optional<Table> table(TableName name);

    /** Every table and view but the system's and Sluice's own. The default schema's come with a null schema. */
    List<TableName> tables();

    /** The full name that a table has or would get: the default schema filled in, existing names in stored case. */
    TableName resolve(TableName name);

    /** The columns of a native query, found without running it. A repeated name is an error. */
    List<StoredColumn> describe(String nativeQuery);

    /** The query's rows, in its order, streamed in bulk. */
    RowSource read(QueryRows query);

    /**
     * Keeps rows in a durable table of Sluice's own until {@link #dropStaging}. The table appears whole or not at
     * all, and a second call with the same key starts it afresh.
     *
     * @param key lower-case letters, digits and underscores, at most 45
     */
    Staged stage(String key, Rows rows, Work work);

    /** Drops each staging table whose key starts with the prefix. */
    void dropStaging(String keyPrefix);

    /**
     * Publishes rows atomically and once: a reader sees the table as it was or as it will be, a failure leaves it as
     * it was with no staging behind, and a repeat of the activation changes nothing.
     *
     * @return the rows written, on a repeat too
     */
    long write(Write write, Work work);

    /** Empties an existing table, once for the activation. */
    void truncate(String activation, TableName table, Work work);

    /**
     * Runs native statements in order: where the database has transactions and the statements allow one, all or
     * none, and once for the activation.
     *
     * @return the rows that they changed, where the database tells
     */
    OptionalLong execute(String activation, List<String> statements, Work work);

    /**
     * Runs native statements in order in one session, each committed by itself, and streams the last one's result.
     *
     * @param result gives the writer for that result's columns; it is not called where there is no result
     */
    void query(List<String> statements, Function<List<Column>, RowWriter> result, Work work);

    @Override
    void close();

    /** A staging table. Its columns read as they are: each has the type that the dialect's {@code typeName} gives. */
    record Staged(TableName table, long rows) {}
}
