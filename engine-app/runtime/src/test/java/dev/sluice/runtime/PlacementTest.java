package dev.sluice.runtime;

import static dev.sluice.runtime.Sandbox.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testing.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs from different places. */
class PlacementTest extends OnAllDatabases {
    private static final String AWKWARD = """
            i,d,f,b,t,day,at,ts,tz
            -9223372036854775808,-9999999999999999.99,1e-300,true,"a""b\\\\'ё😀",1900-01-01,00:00:00,1950-06-01 10:00:00.000001,2024-10-27 02:30:00+02:00
            9223372036854775807,0.01,0.1,false," ",2299-12-31,23:59:59.999999,2024-03-31 02:30:00,2024-10-27 02:30:00+01:00
            ,,,,,,,,
            """;

    @BeforeAll
    void loadTables() {
        for (String connection : CONNECTIONS) {
            load(connection, "awkward", AWKWARD, "i integer, f double, t text");
            load(connection, "people", "id,name,secret\n1,Анна,x\n2,Jörg,y\n3,Zoë,z", "");
        }
        sandbox.write("visits.csv", "person;visits\n1;5\n1;7\n3;1\n");
    }

    @AfterEach
    void leavesNoStaging() {
        CONNECTIONS.forEach(
                connection -> assertThat(sandbox.staging(connection)).isEmpty());
    }

    static Stream<List<String>> pairs() {
        return CONNECTIONS.stream()
                .flatMap(from ->
                        CONNECTIONS.stream().filter(to -> !to.equals(from)).map(to -> List.of(from, to)));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void everyValueArrivesUnchanged(List<String> pair) {
        TestFlow flow = new TestFlow("copy")
                .step("read", "source", "connection", pair.get(0), "table", "awkward")
                .step("save", "sink", "connection", pair.get(1), "table", "from_" + pair.get(0), "mode", "replace");

        sandbox.succeed(flow);
        sandbox.succeed(flow);

        assertThat(sandbox.rows(pair.get(1), "select * from from_" + pair.get(0) + " order by i"))
                .containsExactly(
                        "-9223372036854775808|-9999999999999999.99|1.0E-300|true|a\"b\\\\'ё😀|1900-01-01|00:00:00|1950-06-01T10:00:00.000001|2024-10-27T00:30:00Z",
                        "9223372036854775807|0.01|0.1|false| |2299-12-31|23:59:59.999999|2024-03-31T02:30:00|2024-10-27T01:30:00Z",
                        "NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL");
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void aTableAndAFileMeetWhereTheResultGoesAndOnlyNeededRowsAndColumnsMove(List<String> pair) {
        Run run = sandbox.succeed(visitsOf(pair.get(0))
                .step("save", "sink", "connection", pair.get(1), "table", "visits", "mode", "replace"));

        assertThat(sandbox.rows(pair.get(1), "select * from visits")).containsExactly("Анна|12");
        String sql = step(run, "save").sql();
        assertThat(sql).doesNotContain("secret");
        assertThat(sql.indexOf("\"id\" < 3")).isPositive().isLessThan(sql.indexOf("inner join"));
    }

    private static TestFlow visitsOf(String connection) {
        return new TestFlow("meet")
                .step("people", "source", "connection", connection, "table", "people")
                .step("few", "transform", "filter", "id < 3")
                .step("file", "source", "file", "visits.csv")
                .step("both", "join", "left", "few", "right", "file", "on", "l.id = r.person")
                .step("sums", "aggregate", "groupBy", "name", "measures", "sum(visits) as visits");
    }

    @Test
    void aReadOnlyConnectionCanFeedJoinsAndSeveralReaders() throws IOException {
        sandbox.succeed(visitsOf("pg_ro")
                .step("one", "sink", "file", "one.csv", "mode", "replace")
                .step("two", "sink", "file", "two.csv", "mode", "replace", "input", "few"));

        assertThat(Files.readString(sandbox.root.resolve("one.csv"))).isEqualTo("name,visits\nАнна,12\n");
        assertThat(Files.readAllLines(sandbox.root.resolve("two.csv"))).hasSize(3);
    }

    @Test
    void aPreviewJoinsAcrossPlaces() {
        Preview preview = sandbox.project.previewStep(
                visitsOf("ch").writeTo(sandbox.root), "sums", Map.of(), 10, Progress.SILENT);

        assertThat(Sandbox.shown(preview.rows())).containsExactly("Анна|12");
    }

    @Test
    void aFailureBeforeAMoveIsBlamedOnItsOwnStep() {
        Run run = sandbox.run(new TestFlow("blame")
                .step("read", "source", "connection", "pg", "table", "people")
                .step("retype", "transform", "columns", "id, cast(secret as date) as day")
                .step("file", "source", "file", "visits.csv")
                .step("both", "join", "left", "retype", "right", "file", "on", "l.id = r.person")
                .step("save", "sink", "connection", "ch", "table", "never", "mode", "append"));

        assertThat(step(run, "retype").error()).contains("cannot cast 'x' in column \"secret\" to date");
    }

    @Test
    void aValueThatBreaksADeclaredTypeLateInAFileIsTheSourcesFault() {
        sandbox.write("late.csv", "n\n" + "1\n".repeat(5000) + "oops\n");

        Run run = sandbox.run(new TestFlow("late")
                .step("file", "source", "file", "late.csv", "types", "n integer")
                .step("save", "sink", "connection", "pg", "table", "late", "mode", "append"));

        assertThat(step(run, "file").error()).contains("5002", "'oops'");
        assertThatThrownBy(() -> sandbox.rows("pg", "select * from late")).hasMessageContaining("no table");
    }

    @Test
    void aFileFitsTheNarrowerColumnsOfAUsersTableWithNoStaging() {
        sandbox.execute(
                "pg",
                "create type mood as enum ('ok', 'bad'); create table own (id serial, n int2, price numeric(5, 2), m mood, day date)");
        sandbox.write("own.csv", "PRICE,day,N,m\n3,,1,ok\n");

        Run run = sandbox.succeed(new TestFlow("own")
                .step("file", "source", "file", "own.csv")
                .step("save", "sink", "connection", "pg", "table", "own", "mode", "append"));

        assertThat(sandbox.rows("pg", "select * from own")).containsExactly("1|1|3.00|ok|NULL");
        assertThat(step(run, "save").sql()).doesNotContain("with ");
    }

    @Test
    void aClickHouseViewKeepsItsOwnMeaningAndItsColumnsStillJoinToNull() {
        sandbox.execute(
                "ch",
                "create table parents (id Int32, name String) engine Memory; insert into parents values (1, 'a');"
                        + " create table children (parent Int32) engine Memory; insert into children values (1), (3);"
                        + " create view orphans as select parent from children left join parents on parent = id where name = ''");

        assertThat(sandbox.rows("ch", "select parent, name from orphans left join parents on parent = id"))
                .containsExactly("3|NULL");
        assertThat(sandbox.rows("ch", "select sum(id), min(name), count(*) from parents where id > 1"))
                .containsExactly("NULL|NULL|0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"9999-12-31", "1899-12-30 10:00:00"})
    void aTypedInDateThatClickHouseCannotHoldIsRefused(String date) {
        Run run = sandbox.run(new TestFlow("far")
                .step("rows", "values", "rows", "d\n" + date)
                .step("save", "sink", "connection", "ch", "table", "far", "mode", "replace"));

        assertThat(run.error()).contains("cannot hold '" + date.substring(0, 10));
    }

    @Test
    void aFilesCellsGoIntoATextColumnAsTheyAreWritten() {
        sandbox.execute("pg", "create table cells (code text, phone varchar(20))");
        sandbox.write("cells.csv", "code,phone\n1.1,8 921 123 456\n1.10,1 000\n");
        TestFlow filtered = new TestFlow("filtered")
                .step("file", "source", "file", "cells.csv")
                .step("some", "transform", "filter", "code > 1");

        sandbox.succeed(new TestFlow("cells")
                .step("file", "source", "file", "cells.csv")
                .step("save", "sink", "connection", "pg", "table", "cells", "mode", "append"));

        assertThat(sandbox.rows("pg", "select * from cells")).containsExactly("1.1|8 921 123 456", "1.10|1 000");
        assertThat(sandbox.check(filtered.step("save", "sink", "connection", "pg", "table", "cells", "mode", "append")))
                .singleElement()
                .asString()
                .contains("is text, but the rows bring decimal");
    }

    @Test
    void aClickHouseArrayIsRefusedWhereItWouldHaveToBeNull() {
        sandbox.execute("ch", "create table lists (id Int32, a Array(Int32)) engine Memory");

        assertThatThrownBy(() -> sandbox.rows("ch", "select a from people left join lists using (id)"))
                .hasMessageContaining("Array(Int32) would need a NULL");
        assertThat(sandbox.rows("ch", "select lists.id from people left join lists on people.id = lists.id"))
                .containsOnly("NULL")
                .hasSize(3);
    }

    @Test
    void decimalsWithNoScaleMultiplyOutsidePostgres() {
        sandbox.succeed(new TestFlow("product")
                .step(
                        "price",
                        "source",
                        "connection",
                        "pg",
                        "query",
                        "select 1 as id, 19.99::numeric as p, 1000000::numeric as q")
                .step("file", "source", "file", "visits.csv")
                .step(
                        "both",
                        "join",
                        "left",
                        "price",
                        "right",
                        "file",
                        "on",
                        "id = person",
                        "columns",
                        "p * q as total")
                .step("save", "sink", "table", "product", "mode", "replace"));

        assertThat(sandbox.rows("warehouse", "select round(total, 2) from product"))
                .containsExactly("19990000.00", "19990000.00");
    }

    @Test
    void aDecimalWithNoScaleAndAnArrayLeavePostgresWhole() {
        TestFlow flow = new TestFlow("odd")
                .step("read", "source", "connection", "pg", "query", "select 0.123456::numeric as n, array[1, 2] as a")
                .step("here", "sink", "connection", "pg", "table", "odd", "mode", "replace")
                .step("there", "sink", "connection", "ch", "table", "odd", "mode", "replace");

        sandbox.succeed(flow);
        sandbox.succeed(flow);

        assertThat(sandbox.execute("pg", "select n, a[2] from odd")).containsExactly("0.123456|2");
        assertThat(sandbox.rows("ch", "select * from odd")).containsExactly("0.123456000000000000|{1,2}");
    }
}
