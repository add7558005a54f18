package dev.sluice.connectors.duckdb;

import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Catalog;
import dev.sluice.connectors.database.Definition;
import dev.sluice.connectors.database.Layout;
import dev.sluice.connectors.database.Mark;
import dev.sluice.connectors.database.Relay;
import dev.sluice.connectors.database.TransactionalWrites;
import dev.sluice.sql.TableName;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Writes to DuckDB, whose readers keep their snapshot of the catalogue as well as of the rows. */
final class DuckDbWrites extends TransactionalWrites<DuckDbSession> {
    private static final TableName TEMPORARY = new TableName("temp", Catalog.OWN + "_rows");

    private static final int BYTES_PER_BATCH = 4 << 20;

    private final DuckDbCatalog catalog;

    DuckDbWrites(DuckDbTypes types, DuckDbCatalog catalog, Supplier<DuckDbSession> sessions) {
        super(types, catalog, sessions);
        this.catalog = catalog;
    }

    @Override
    protected long load(
            DuckDbSession session, TableName table, boolean fresh, Layout layout, RowSource rows, Work work) {
        String label = "-- rows appended to " + dialect.quote(table);
        work.sending(label);
        DuckDBConnection connection = session.connection();
        try (DuckDBAppender appender = table.equals(TEMPORARY)
                        ? connection.createAppender("temp", "main", table.name())
                        : connection.createAppender(DuckDbInstance.CATALOG, table.schema(), table.name());
                Relay relay =
                        new Relay(BYTES_PER_BATCH, new AppenderPlayer(appender, e -> session.failure(e, label)))) {
            AppenderEncoder encoder = new AppenderEncoder(layout, relay);
            rows.writeTo(encoder, work);
            relay.finish();
            // Closing flushes too, but swallows a failure.
            appender.flush();
            return encoder.rows();
        } catch (SQLException e) {
            throw session.failure(e, label);
        }
    }

    /** The appender takes only whole rows, in the exact types of their columns. */
    @Override
    protected boolean loadsDirectly(Layout layout) {
        return layout.encodable() && layout.coversTable() && layout.added().isEmpty();
    }

    @Override
    protected TableName temporary() {
        return TEMPORARY;
    }

    @Override
    protected String createTemporary(String columns) {
        return "create temporary table " + dialect.quote(TEMPORARY.name()) + columns;
    }

    @Override
    protected long replace(DuckDbSession session, Definition target, Layout layout, Rows rows, Mark mark, Work work) {
        String table = dialect.quote(target.name());
        if (target.madeBySluice() && layout.recreatesTable() && catalog.isBare(session, target.name())) {
            TableName next = new TableName(
                    target.name().schema(), mark.home().scratch(mark.target()).name());
            return mark.commit(work, () -> {
                long count = create(session, next, layout, rows, work);
                session.run("drop table " + table, work);
                session.run(
                        "alter table " + dialect.quote(next) + " rename to "
                                + dialect.quote(target.name().name()),
                        work);
                sign(session, target.name());
                return count;
            });
        }
        return mark.commit(work, () -> {
            // The rows may come from the table itself.
            String select = spool(session, layout, rows, work);
            addColumns(session, layout, work);
            session.run("delete from " + table, work);
            return session.run(insert(layout, select), work);
        });
    }
}
