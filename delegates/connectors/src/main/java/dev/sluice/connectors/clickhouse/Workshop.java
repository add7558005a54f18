package dev.sluice.connectors.clickhouse;

import static java.util.stream.Collectors.joining;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Definition;
import dev.sluice.connectors.database.Home;
import dev.sluice.connectors.database.Layout;
import dev.sluice.connectors.database.Relay;
import dev.sluice.sql.TableName;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.dialect.Dialects;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The tables that one write builds out of readers' sight. Closing it drops them, and those of writes that died. */
final class Workshop implements AutoCloseable {
    private static final String PLAIN_ENGINE = Dialects.CLICKHOUSE.tableOptions();

    /** Each batch is a request of its own, since the server drops one that a slow source keeps waiting. */
    private static final int BYTES_PER_BATCH = 4 << 20;

    private final ClickHouseSession session;
    private final ClickHouseCatalog catalog;
    private final Dialect dialect = Dialects.CLICKHOUSE;
    private final TableName prefix;
    private final Work work;
    private final List<TableName> made = new ArrayList<>();

    /** The caller holds the lock on the target that the prefix stands for. */
    Workshop(ClickHouseSession session, ClickHouseCatalog catalog, TableName prefix, Work work) {
        this.session = session;
        this.catalog = catalog;
        this.prefix = prefix;
        this.work = work;
        // A writer that has lost its lock without knowing it now has nothing left to publish.
        Home.startingWith(session, catalog, prefix).forEach(table -> session.keep(drop(table)));
    }

    /** An empty table of the layout's columns. */
    TableName create(Layout layout) {
        TableName table = newName();
        String columns = layout.slots().stream()
                .map(slot -> catalog.declaration(layout, slot))
                .collect(joining(", "));
        session.run(
                "create table " + dialect.quote(table) + " (" + columns + ")" + PLAIN_ENGINE + " comment "
                        + dialect.string(Definition.MADE_BY_SLUICE),
                work);
        return table;
    }

    /** An empty table with the target's columns, engine, keys, indexes, constraints and comment. */
    TableName copyOf(TableName target) {
        return like(target, "");
    }

    /** An empty table with the target's columns, whatever its engine. */
    TableName plainCopyOf(TableName target) {
        return like(target, PLAIN_ENGINE);
    }

    private TableName like(TableName target, String engine) {
        TableName table = newName();
        session.run("create table " + dialect.quote(table) + " as " + dialect.quote(target) + engine, work);
        return table;
    }

    void addColumns(TableName table, Layout layout) {
        if (!layout.added().isEmpty()) {
            session.run(
                    layout.added().stream()
                            .map(slot -> "add column " + catalog.declaration(layout, slot))
                            .collect(joining(", ", "alter table " + dialect.quote(table) + " ", "")),
                    work);
        }
    }

    /** A stream is sent in the types that Sluice creates, and the server checks and converts it on the way in. */
    long fill(TableName table, Layout layout, Rows rows) {
        String into = dialect.quote(table) + " " + layout.columnList();
        if (rows instanceof QueryRows query) {
            return session.run("insert into " + into + " " + layout.select(query), work);
        }
        Layout sent = layout.spooled();
        String target = layout.recreatesTable()
                ? into
                : into + " "
                        + layout.from(sent.columns())
                                .selectFromTable("input(" + dialect.string(sent.declarations()) + ")");
        work.sending(ClickHouseSession.insertSql(target));
        try (Relay relay = new Relay(BYTES_PER_BATCH, batch -> session.insert(target, batch, work))) {
            RowBinaryEncoder encoder = new RowBinaryEncoder(sent, relay);
            ((RowSource) rows).writeTo(encoder, work);
            relay.finish();
            return encoder.rows();
        }
    }

    /** Links the parts of one table into another. No row is copied. */
    void link(TableName from, TableName into) {
        session.run("alter table " + dialect.quote(into) + " attach partition all from " + dialect.quote(from), work);
    }

    private TableName newName() {
        String suffix = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        TableName table = new TableName(prefix.schema(), prefix.name() + "_" + suffix);
        made.add(table);
        return table;
    }

    /** Not {@code sync}: readers that began before an exchange are still using the old table. */
    static String drop(TableName table) {
        return "drop table if exists " + Dialects.CLICKHOUSE.quote(table);
    }

    @Override
    public void close() {
        made.forEach(table -> session.tidy(drop(table)));
    }
}
