package dev.sluice.connectors.clickhouse;

import dev.sluice.connectors.database.Catalog;
import dev.sluice.connectors.database.Home;
import dev.sluice.connectors.database.Session;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.dialect.Dialects;
import java.util.List;
import java.util.Optional;

/**
 * The record of the activations that took effect. With no transaction, the evidence is in the target: before an
 * exchange Sluice notes the UUID of the table that it is about to publish, and a target with that UUID proves it.
 */
record ClickHouseMarks(Session session, Home home, String target) {
    private static final Dialect DIALECT = Dialects.CLICKHOUSE;

    static void furnish(Session session, Catalog catalog, Home home) {
        if (!catalog.schemas(session).contains(home.schema())) {
            session.keep("create database if not exists " + DIALECT.quote(home.schema()));
        }
        session.keep("create table if not exists " + DIALECT.quote(home.marks())
                + " (target String, activation String, table_uuid String, row_count Int64, done Bool,"
                + " written_at DateTime('UTC') default now()) engine = MergeTree order by (target, activation)"
                + " ttl written_at + interval " + Home.DAYS_MARKS_LAST + " day");
    }

    /**
     * The rows that the activation wrote, if it has taken effect. It first completes the record of a write that died
     * just after its exchange, whose evidence the next exchange would remove.
     *
     * @param uuid the target's, read after every table that could still be exchanged for it was dropped
     */
    Optional<Long> settle(String activation, String uuid) {
        Optional<Long> found = Optional.empty();
        for (List<String> row : session.lookUp("select activation, table_uuid, max(row_count), max(toUInt8(done)) from "
                + DIALECT.quote(home.marks()) + " where target = " + DIALECT.string(target) + " and (activation = "
                + DIALECT.string(activation) + " or table_uuid = " + DIALECT.string(uuid)
                + ") group by activation, table_uuid")) {
            boolean done = row.get(3).equals("1");
            long rows = Long.parseLong(row.get(2));
            boolean proven = !done && row.get(1).equals(uuid);
            if (proven) {
                done(row.get(0), uuid, rows);
            }
            if ((done || proven) && row.get(0).equals(activation)) {
                found = Optional.of(rows);
            }
        }
        return found;
    }

    void intend(String activation, String uuid, long rows) {
        insert(activation, uuid, rows, false);
    }

    void done(String activation, String uuid, long rows) {
        insert(activation, uuid, rows, true);
    }

    private void insert(String activation, String uuid, long rows, boolean done) {
        session.keep("insert into " + DIALECT.quote(home.marks())
                + " (target, activation, table_uuid, row_count, done) values ("
                + DIALECT.string(target) + ", " + DIALECT.string(activation) + ", " + DIALECT.string(uuid) + ", " + rows
                + ", " + done + ")");
    }
}
