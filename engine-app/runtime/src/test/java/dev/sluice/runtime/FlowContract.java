package dev.sluice.runtime;

import static dev.sluice.runtime.Sandbox.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testing.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What sources, joins and sinks do on every database. */
abstract class FlowContract extends OnOneDatabase {
    FlowContract(String connection) {
        super(connection);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "inner; l.id, r.id as r; 1|1 2|1 3|2",
                "left; l.id, r.id as r; 1|1 2|1 3|2 4|NULL 5|NULL",
                "right; l.id, r.id as r; 1|1 2|1 3|2 NULL|3",
                "full; l.id, r.id as r; 1|1 2|1 3|2 4|NULL 5|NULL NULL|3",
                "semi; id; 1 2 3",
                "anti; id; 4 5"
            })
    void eachTypeOfJoinKeepsItsRows(String type, String columns, String expected) {
        sandbox.succeed(into(
                from("orders")
                        .step("people", "source", "connection", db, "table", "customers")
                        .step(
                                "both",
                                "join",
                                "left",
                                "read",
                                "right",
                                "people",
                                "type",
                                type,
                                "on",
                                "l.customer = r.id",
                                "columns",
                                columns),
                "save",
                "joined_" + type,
                "replace"));

        assertThat(rows("select * from joined_" + type + " order by 1")).containsExactly(expected.split(" "));
    }

    @Test
    void replaceRemovesTheOldRowsAndAppendKeepsThem() {
        sandbox.succeed(into(from("customers"), "save", "copies", "append"));
        sandbox.succeed(into(from("customers"), "save", "copies", "append"));
        assertThat(rows("select count(*) from copies")).containsExactly("6");

        sandbox.succeed(into(from("customers"), "save", "copies", "replace"));
        assertThat(rows("select id from copies order by id")).containsExactly("1", "2", "3");
    }

    @Test
    void aSinkYieldsItsWholeTarget() {
        load(db, "log", "id,Имя\n0,old", "");

        sandbox.succeed(into(
                into(from("customers"), "add", "log", "append").step("n", "aggregate", "measures", "count(*) as n"),
                "save",
                "log_size",
                "replace"));

        assertThat(rows("select * from log_size")).containsExactly("4");
    }

    @ParameterizedTest
    @CsvSource({"amount / 3 as cents, 2.33333", "(amount - 10.5) * 0.001 as cents, -0.0035"})
    void aValueThatItsColumnWouldRoundFailsTheWrite(String columns, String value) {
        load(db, "narrow", "cents\n1.50", "cents decimal(6, 2)");

        Run run = sandbox.run(into(
                from("orders").step("cut", "transform", "filter", "id in (1, 4)", "columns", columns),
                "save",
                "narrow",
                "replace"));

        assertThat(step(run, "save").error()).contains("column \"cents\" is decimal(6, 2), and cannot hold '" + value);
        assertThat(rows("select * from narrow")).containsExactly("1.50");
    }

    @Test
    void mappingRenamesAndTheRestMatchIgnoringCase() {
        load(db, "mapped", "NAME,ID\nold,0", "");

        sandbox.succeed(from("customers")
                .step(
                        "save",
                        "sink",
                        "connection",
                        db,
                        "table",
                        "mapped",
                        "mode",
                        "replace",
                        "mapping",
                        "Имя as name"));

        assertThat(rows("select * from mapped order by id")).containsExactly("Анна|1", "Jörg|2", "Nobody|3");
    }

    @Test
    void aParameterIsAValueWhereverItStands() {
        String awkward = "x'); drop table orders; -- \\' ${x}";

        sandbox.succeed(
                into(
                        new TestFlow("flow")
                                .parameter("n", "int", "-3")
                                .step(
                                        "read",
                                        "source",
                                        "connection",
                                        db,
                                        "query",
                                        "select ${text} as a, '<${text}>' as b, 1 -${n} as c -- ${unset}")
                                .step(
                                        "more",
                                        "transform",
                                        "columns",
                                        "*, ${text} as d, '<${text}>' as e, 1 -${n} as f"),
                        "save",
                        "values_${suffix}",
                        "replace"),
                "text=" + awkward,
                "suffix=1");

        String half = awkward + "|<" + awkward + ">|4";
        assertThat(rows("select * from values_1")).containsExactly(half + "|" + half);
    }

    @Test
    void aNativeQueryMayNameATableThatAStepIsNamedAfter() {
        sandbox.succeed(into(
                new TestFlow("flow")
                        .step("customers", "source", "connection", db, "table", "orders")
                        .step(
                                "people",
                                "source",
                                "connection",
                                db,
                                "query",
                                "select count(*) as people from customers;")
                        .step(
                                "both",
                                "join",
                                "left",
                                "customers",
                                "right",
                                "people",
                                "type",
                                "cross",
                                "columns",
                                "id, people",
                                "filter",
                                "id = 1"),
                "save",
                "shadowed",
                "replace"));

        assertThat(rows("select * from shadowed")).containsExactly("1|3");
    }

    @Test
    void aTableThatAnEarlierStatementMakesCanBeRead() {
        sandbox.succeed(into(
                new TestFlow("flow")
                        .step(
                                "make",
                                "execute",
                                "connection",
                                db,
                                "sql",
                                "create view made as select 'a;b' as s; -- done")
                        .step("read", "source", "connection", db, "table", "made"),
                "save",
                "from_made",
                "replace"));

        assertThat(rows("select * from from_made")).containsExactly("a;b");
    }

    @Test
    void longCyrillicHeadersAndEmptyColumnsOfAFileArriveWhole() {
        String name = "Основной государственный регистрационный номер организации";
        sandbox.write("long.csv", name + " 1;Пусто;" + name + " 2\n007;;1,5\n");
        TestFlow flow =
                into(new TestFlow("flow").step("read", "source", "file", "long.csv"), "save", "long_names", "append");

        sandbox.succeed(flow);
        sandbox.succeed(flow);

        assertThat(rows("select \"" + name + " 1\", Пусто, \"" + name + " 2\" from long_names"))
                .containsExactly("007|NULL|1.5", "007|NULL|1.5");
    }

    @Test
    void aFileSinkWritesItsHeaderEvenWithNoRows() throws IOException {
        TestFlow flow = from("customers")
                .step("some", "transform", "filter", "id = ${id}")
                .step("save", "sink", "file", "out/${id}.csv", "mode", "replace");

        sandbox.succeed(flow, "id=1");
        sandbox.succeed(flow, "id=0");

        assertThat(Files.readString(sandbox.root.resolve("out/1.csv"))).isEqualTo("id,Имя\n1,Анна\n");
        assertThat(Files.readString(sandbox.root.resolve("out/0.csv"))).isEqualTo("id,Имя\n");
    }

    @Test
    void aPreviewShowsWhatEarlierWritesWouldLeaveAndWritesNothing() {
        load(db, "previewed", "id,Имя\n0,old", "");
        Path flow = into(into(from("customers"), "add", "previewed", "append"), "again", "not_made", "replace")
                .step("ids", "aggregate", "measures", "count(*), min(id)")
                .writeTo(sandbox.root);

        Preview whole = sandbox.project.previewStep(flow, "ids", Map.of(), 5, Progress.SILENT);
        Preview cut = sandbox.project.previewStep(flow, "add", Map.of(), 1, Progress.SILENT);

        assertThat(Sandbox.shown(whole.rows())).containsExactly("4|0");
        assertThat(cut.rows()).hasSize(1);
        assertThat(cut.rowCount()).isEqualTo(4);
        assertThat(rows("select count(*) from previewed")).containsExactly("1");
        assertThatThrownBy(() -> rows("select * from not_made")).hasMessageContaining("no table");
    }

    @Test
    void theSqlThatIsPrintedRunsAndHoldsTheQueryThatARunSends() {
        TestFlow flow = into(
                from("orders").step("large", "transform", "filter", "amount > 50", "columns", "id"),
                "save",
                "printed",
                "append");
        String script = sandbox.project.sql(flow.writeTo(sandbox.root), Map.of(), null);

        sandbox.execute(db, script);
        Run run = sandbox.succeed(flow);

        assertThat(rows("select * from printed")).containsExactly("3", "3");
        assertThat(step(run, "save").sql())
                .contains(script.substring(script.indexOf("with "), script.lastIndexOf(';')));
    }
}
