package dev.sluice.connectors.postgres;

import static dev.sluice.connectors.WriteMode.APPEND;
import static dev.sluice.connectors.WriteMode.REPLACE;
import static dev.sluice.connectors.database.Harness.column;
import static dev.sluice.connectors.database.Harness.failure;
import static dev.sluice.connectors.database.Harness.ids;
import static dev.sluice.connectors.database.Harness.row;
import static dev.sluice.connectors.database.Harness.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.database.DatabaseContract;
import dev.sluice.connectors.database.DyingWriter;
import dev.sluice.connectors.database.Harness;
import dev.sluice.connectors.database.Narrow;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.TableName;
import dev.sluice.sql.Type;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestServers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresTest extends DatabaseContract {
    private TestDatabase server;

    @Override
    protected Harness open(Path folder) {
        server = TestServers.postgres();
        Harness harness = Harness.of(server);
        harness.sql(
                "create type mood as enum ('sad', 'ok')",
                "create domain code as varchar(2)",
                "create domain region as code");
        return harness;
    }

    @Override
    public List<Narrow> narrowTypes() {
        return List.of(
                Narrow.of("smallint", Type.INTEGER, "-32768 | 32767", "-32769 | 32768"),
                Narrow.of("integer", Type.INTEGER, "-2147483648 | 2147483647", "2147483648"),
                Narrow.of("oid", Type.INTEGER, "0 | 4294967295", "-1"),
                Narrow.of("numeric(4, 2)", Type.decimal(4, 2), "-99.99 | 99.99", "100.00"),
                Narrow.of("numeric(50, 2)", Type.UNBOUNDED_DECIMAL, "1.25", "1.255"),
                Narrow.of("numeric(3, -1)", Type.UNBOUNDED_DECIMAL, "9990", "15 | 10000"),
                Narrow.of(
                        "real", Type.DOUBLE, "0.1 | 0 | 3.4028235e38 | NaN | -Infinity", "0.123456789 | 1e39 | 1e-60"),
                Narrow.of("varchar(3)", Type.TEXT, "ёж😀 | a", "abcd | abc "),
                Narrow.of("char(3)", Type.TEXT, "ёжи | a", "abcd | a "),
                Narrow.of("mood", Type.TEXT, "sad | ok", "OK"),
                Narrow.of("region", Type.TEXT, "78", "178"),
                Narrow.of("jsonb", Type.JSON, "{\"a\": 1.50}", ""),
                Narrow.of("date", Type.DATE, "-4713-11-24 | 1582-10-10 | +5874897-12-31", ""),
                Narrow.of("time(0)", Type.TIME, "23:59:59", "10:00:00.5"),
                Narrow.of("timestamp(0)", Type.TIMESTAMP, "0001-01-01T00:00:01", "2024-01-01T00:00:00.000001"),
                Narrow.of("timestamptz(3)", Type.TIMESTAMPTZ, "2024-01-01T00:00:00.001Z", "2024-01-01T00:00:00.0001Z"));
    }

    @Override
    public List<String> listType() {
        return List.of("int4[]", "{1,2}");
    }

    @Override
    public String series(long count) {
        return "select generate_series(1, " + count + ") as id";
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "numeric 'NaN'",
                "numeric '-Infinity'",
                "date 'infinity'",
                "timestamptz '-infinity'",
                "time '24:00:00'"
            })
    void whatNoPortableTypeHoldsFailsTheRead(String literal) {
        String shown = literal.substring(literal.indexOf('\''));
        String sql = "select " + literal + " as v";

        assertThat(failure(Code.DATA, () -> db.rows(db.query(sql))))
                .hasMessageStartingWith("column \"v\" holds " + shown);
        assertThat(failure(Code.DATA, () -> db.sql(sql))).hasMessageStartingWith("column \"v\" holds " + shown);
    }

    @Test
    void aCreatedColumnHasTheDefaultCollationWhateverFilledIt() {
        TableName table = db.load(db.query("select unnest(array['B', 'a']) collate \"C\" as v"));

        assertThat(db.sql("select min(v) from " + db.quote(table))).containsExactly(row("a"));
    }

    @Test
    void aNulCharacterIsRefused() {
        assertThat(failure(Code.DATA, () -> db.load(column(Type.TEXT, List.of("a\0b")))))
                .hasMessageContaining("\"v\"", "'a\\0b'", "NUL");
    }

    @Test
    void aSnapshotFromBeforeAReplaceNeverSeesAnEmptyTable() throws SQLException {
        for (Rows rows : List.of(ids(5, 6), db.query("select 5 as id union all select 6"))) {
            TableName table = db.load(ids(1, 2));
            try (Connection reader = DriverManager.getConnection(server.url(), server.user(), server.password());
                    Statement statement = reader.createStatement()) {
                statement.execute("begin isolation level repeatable read; select 1");
                db.write(table, REPLACE, rows);
                ResultSet sum = statement.executeQuery("select sum(id) from " + db.quote(table));
                sum.next();
                assertThat(sum.getLong(1)).isIn(3L, 11L);

                // The reader now holds the table, and neither waits for the other.
                db.write(table, REPLACE, ids(9, 9));
            }
            assertThat(db.values(table)).containsExactly(9L);
            assertThat(db.scratch()).isEmpty();
        }
    }

    @Test
    void aBareTableIsSwappedAndAnyOtherKeepsWhatHangsOnIt() {
        QueryRows rows = db.query("select 2 as id");
        for (String addition : List.of(
                "select '%s'",
                "grant select on %s to public",
                "create index on %s (id)",
                "alter table %s add check (id > 0)",
                "comment on column %s.id is 'the key'",
                "alter table %s enable row level security")) {
            TableName table = db.load(ids(1, 1));
            String identity = "select cast(cast('" + db.quote(table) + "' as regclass) as oid)";
            List<List<Object>> before = db.sql(addition.formatted(db.quote(table)), identity);
            db.write(table, REPLACE, rows);

            assertThat(db.sql(identity).equals(before)).as(addition).isEqualTo(!addition.startsWith("select"));
            assertThat(db.values(table)).containsExactly(2L);
        }
    }

    @Test
    void replaceKeepsReferencedKeysAndNeverCascades() {
        TableName parents = db.create("(id bigint primary key)");
        db.write(parents, APPEND, ids(1, 2));
        TableName children = db.create("(id bigint references " + db.quote(parents) + ")");
        db.write(children, APPEND, ids(1, 1));

        db.write(parents, REPLACE, ids(1, 3));
        failure(Code.DATA, () -> db.write(parents, REPLACE, ids(2, 3)));
        db.create("(id bigint references " + db.quote(parents) + " on delete cascade)");
        assertThat(failure(Code.INVALID, () -> db.write(parents, REPLACE, ids(1, 1))))
                .hasMessageContaining("foreign key");
        assertThat(db.values(parents)).containsExactlyInAnyOrder(1L, 2L, 3L);
    }

    @Test
    void aKilledReplaceIsRetriedOnceAndItsTableSwept() throws Exception {
        TableName table = db.load(ids(1, 2));
        String activation = unique("a");
        DyingWriter.die(db, activation, table, REPLACE, "alter table");

        assertThat(db.values(table)).containsExactlyInAnyOrder(1L, 2L);
        db.write(activation, table, REPLACE, ids(3, 3));
        assertThat(db.values(table)).containsExactly(3L);
        assertThat(db.scratch()).isEmpty();
    }

    @Test
    void executeIsAllOrNoneUnlessAStatementForbidsIt() {
        TableName table = db.load(ids(1, 1));
        String insert = "insert into " + db.quote(table) + " values (2)";

        failure(Code.DATA, () -> db.database.execute(unique("a"), List.of(insert, "select 1 / 0"), Work.UNWATCHED));
        db.database.execute(unique("a"), List.of(insert, "vacuum " + db.quote(table)), Work.UNWATCHED);
        db.database.execute(unique("a"), List.of("begin", insert, "rollback"), Work.UNWATCHED);
        assertThat(db.values(table)).containsExactlyInAnyOrder(1L, 2L);
    }

    @Test
    void nativeSqlLeavesNoStateInThePool() {
        String state = "select current_setting('timezone'), current_schema(), cast('{\"a\": 1}' as jsonb) ? 'a'";
        try (Harness own = db.another()) {
            own.database.execute(
                    unique("a"),
                    List.of("set timezone = 'Asia/Tokyo'", "set search_path = pg_catalog"),
                    Work.UNWATCHED);
            assertThat(own.sql(state)).containsExactly(row("Europe/Berlin", "public", true));
            failure(Code.DATA, () -> own.sql("set timezone = 'Asia/Tokyo'", "begin", "select 1 / 0"));
            assertThat(own.sql(state)).containsExactly(row("Europe/Berlin", "public", true));
        }
    }

    @Test
    void aReadOnlyConnectionCannotBeMadeWritable() {
        String insert = "insert into " + db.quote(db.load(ids(1, 1))) + " values (2)";
        try (Database readOnly = db.openReadOnly()) {
            failure(
                    Code.INVALID,
                    () -> Harness.sql(readOnly, "set default_transaction_read_only = off", "commit", insert));
            failure(Code.FAILED, () -> Harness.sql(readOnly, "set transaction read write", insert));
        }
    }

    @Test
    void aUserWhoMayNotCreateSchemasKeepsMarksBesideTheTables() {
        String user = unique("modest");
        db.sql("create role " + user + " login password 'p'", "create schema authorization " + user);
        try (Harness modest = Harness.of(new TestDatabase(server.url(), user, "p"))) {
            TableName table = modest.load(ids(1, 1));
            modest.write(table, REPLACE, ids(2, 2));

            assertThat(modest.values(table)).containsExactly(2L);
            assertThat(modest.sql("select count(*) from " + user + "._sluice_marks"))
                    .containsExactly(row(2L));
            assertThat(modest.database.tables())
                    .filteredOn(name -> name.schema() == null)
                    .hasSize(1);
        }
    }

    @Test
    void oldMarksAreForgotten() {
        db.load(ids(1, 1));
        db.sql("update _sluice._sluice_marks set written_at = now() - interval '91 days'");
        try (Harness restarted = db.another()) {
            restarted.load(ids(1, 1));
        }
        assertThat(db.sql("select count(*) from _sluice._sluice_marks")).containsExactly(row(1L));
    }

    @Test
    void aLostConnectionIsTransientAndTheNextOneWorks() {
        QueryRows suicide =
                new QueryRows("select cast(pg_terminate_backend(pg_backend_pid()) as int) as id", Harness.IDS, false);

        failure(Code.TRANSIENT, () -> db.load(suicide));
        failure(Code.TRANSIENT, () -> db.rows(suicide));
        assertThat(db.values(db.load(ids(1, 1)))).containsExactly(1L);
    }
}
