package dev.sluice.connectors.file;

import static dev.sluice.connectors.file.Fixtures.BERLIN;
import static dev.sluice.connectors.file.Fixtures.columns;
import static dev.sluice.connectors.file.Fixtures.declare;
import static dev.sluice.connectors.file.Fixtures.failure;
import static dev.sluice.connectors.file.Fixtures.notes;
import static dev.sluice.connectors.file.Fixtures.open;
import static dev.sluice.connectors.file.Fixtures.rows;
import static dev.sluice.connectors.file.Fixtures.save;
import static dev.sluice.connectors.file.Fixtures.settings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.connectors.Work;
import dev.sluice.sql.Column;
import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.Type;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvLayoutTest {
    @TempDir
    Path folder;

    private Path csv(String text) {
        return save(folder.resolve("data.csv"), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name,sum\n1,Ann,1.5\n2,Bob,2.5\n",
                "id;name;sum\r\n1;Ann;1,5\r\n2;Bob;2,5",
                "id\tname\tsum\r1\tAnn\t1.5\r2\tBob\t2.5\r",
                "id|name|sum\n1|Ann|1.5\r\n2|Bob|2.5\n\n\n",
                "\uFEFFsep=;\nid;name;sum\n1;Ann;1,5\n2;Bob;2,5\n",
                "\"id\",\"name\",\"sum\"\n\"1\",\"Ann\",\"1,5\"\n\"2\",\"Bob\",\"2,5\"\n",
                "id, name, sum\n1, \"Ann\", 1.5\n2, Bob, 2.5\n",
                " id ,name\u00a0,sum \n 1 ,Ann,1.5 \n2,Bob, 2.5\n",
                ",,,,\n,id,name,sum,\n,1,Ann,1.5,\n,,,,\n  \n,2,Bob,2.5,\n,,,,\n",
                "Sales, by person\n\nid;name;sum\n1;Ann;1,5\n2;Bob;2,5\n",
                "Sales,,\nid,name,sum\n1,Ann,1.5\n2,Bob,2.5\n",
                "Exported:,2024-01-31\nBy:,Eve\nid,name,sum\n1,Ann,1.5\n2,Bob,2.5\n",
                "Report,Sales\nPages,1\n\nid,name,sum\n1,Ann,1.5\n2,Bob,2.5\n",
                "Person,,Money\nid,name,sum\n1,Ann,1.5\n2,Bob,2.5\n"
            })
    void aTableReadsTheSameHoweverItIsLaidOut(String text) {
        FileRows read = open(csv(text));
        assertThat(columns(read)).containsExactly("id integer", "name text", "sum decimal(18, 1)");
        assertThat(rows(read)).containsExactly("1|Ann|1.5", "2|Bob|2.5");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1251,false"})
    void theEncodingIsFound(String encoding, boolean mark) {
        String text = (mark ? "\uFEFF" : "") + "Район;Сумма\nАдмиралтейский;1\nНевский;2\n";
        FileRows read = open(save(folder.resolve("a.CSV"), text.getBytes(Charset.forName(encoding))));
        assertThat(columns(read)).containsExactly("Район text", "Сумма integer");
        assertThat(rows(read)).containsExactly("Адмиралтейский|1", "Невский|2");
    }

    @Test
    void bytesThatDoNotDecodeFailWithTheRemedy() {
        Path file = save(folder.resolve("a.csv"), "name\nИван\n".getBytes(Charset.forName("windows-1251")));
        assertThat(failure(() -> open(file, settings(null, null, "utf-8", null))))
                .startsWith("DATA")
                .contains("not valid UTF-8", "Set \"encoding\"");
    }

    @Test
    void aSkippedTitleIsNoted() {
        assertThat(notes(open(csv("Sales\n\na,b\n1,2\n")))).contains("line 3", "'Sales'");
    }

    @Test
    void aFirstRowThatLooksLikeDataIsNoted() {
        Path file = csv("1,Ann\n2,Bob\n");
        assertThat(notes(open(file))).contains("set \"header\" to false");
        FileRows read = open(file, settings(null, "false", null, null));
        assertThat(columns(read)).containsExactly("column_1 integer", "column_2 text");
        assertThat(rows(read)).containsExactly("1|Ann", "2|Bob");
    }

    @Test
    void theHeaderCanBeGivenByItsLine() {
        assertThat(rows(open(csv("x,y\n\na,b\n1,2\n"), settings(null, "3", null, null))))
                .containsExactly("1|2");
    }

    @Test
    void yearsCanBeHeadersBelowATitle() {
        assertThat(columns(open(csv("Sales\ncity,2023,2024\nUfa,1,2\nOmsk,3,4\n"))))
                .containsExactly("city text", "2023 integer", "2024 integer");
    }

    @Test
    void aHeaderWithAGapIsNotTakenForATitle() {
        assertThat(rows(open(csv("a,,c\nx,y,z\np,q,r\n")))).containsExactly("x|y|z", "p|q|r");
        assertThat(rows(open(csv(",a\n0,x\n1,y\n")))).containsExactly("0|x", "1|y");
    }

    @Test
    void repeatedAndEmptyHeadersGetNamesOfTheirOwn() {
        assertThat(Column.names(
                        open(csv("id,ID,,id_2,\"two\nlines\"\n1,2,3,4,5\n")).columns()))
                .containsExactly("id", "ID_3", "column_3", "id_2", "two lines");
    }

    @Test
    void shortRowsGetNullsAndExtraCellsGetColumns() {
        FileRows read = open(csv("a,b\n1\n2,3\n4,5,6\n"));
        assertThat(rows(read)).containsExactly("1|∅|∅", "2|3|∅", "4|5|6");
        assertThat(notes(read)).contains("more cells than the header", "column_3");
    }

    @Test
    void anExtraCellFailsTheReadWhereNoPassCouldFindIt() {
        FileRows read = open(
                csv("a,b\n" + "1,2\n".repeat(2000) + "1,2,3\n"),
                declare("a", Type.INTEGER),
                declare("b", Type.INTEGER));
        assertThat(failure(() -> rows(read))).contains("line 2002 of data.csv has '3' in cell 3");
    }

    @Test
    void otherSeparatorsInsideTitlesAndValuesDoNotMislead() {
        assertThat(rows(open(csv("Sales, 2024\nname;sum, EUR\nAnn;1,5\nBob;2,5\n"))))
                .containsExactly("Ann|1.5", "Bob|2.5");
        assertThat(rows(open(csv("id,text\n1,\"a;b\nc;d\ne;f\ng;h\"\n")))).containsExactly("1|a;b\nc;d\ne;f\ng;h");
        assertThat(rows(open(csv("id,tags\n1,a;b\n2,c;d\n")))).containsExactly("1|a;b", "2|c;d");
    }

    @Test
    void aCarriageReturnInTheLastQuotedCellLosesNothing() {
        assertThat(rows(open(csv("a,b\n1,\"x\ry\"\n2,z\n")))).containsExactly("1|x\ry", "2|z");
    }

    @Test
    void aLoneColumnKeepsItsCommas() {
        assertThat(rows(open(csv("sum\n1,5\n2,25\n")))).containsExactly("1.50", "2.25");
        assertThat(rows(open(csv("name\nAnn\nLee, Bob\nEve\n")))).containsExactly("Ann", "Lee, Bob", "Eve");
    }

    @Test
    void aTotalIsKeptAndNoted() {
        FileRows read = open(csv("name;sum\nAnn;1\nИтого:;1\n"));
        assertThat(rows(read)).containsExactly("Ann|1", "Итого:|1");
        assertThat(notes(read)).contains("line 3", "total");
    }

    @Test
    void brokenQuotesFailWithTheirLine() {
        assertThat(failure(() -> open(csv("a,b\n1,\"x\n2,y\n")))).contains("line 2 of data.csv", "never closed");
        assertThat(failure(() -> open(csv("a;b\n1;\"Ромашка\" ООО\n"))))
                .contains("line 2 of data.csv", "cell 2 goes on");
    }

    @Test
    void filesPastTheLimitsAreRefused() {
        assertThat(failure(() -> open(csv("a\n" + "x".repeat(9 << 20))))).contains("line 2", "8 million characters");
        assertThat(failure(() -> open(csv("a,".repeat(20_000))))).contains("more than 16384 cells");
    }

    @Test
    void wrongSettingsAreNamed() {
        Path file = csv("amount,b\n1,2\n");
        assertThat(failure(() -> open(file, declare("amuont", Type.TEXT))))
                .isEqualTo("INVALID types: no column \"amuont\". Did you mean \"amount\"?");
        assertThat(failure(() -> open(file, settings(null, null, "windwos-1251", null))))
                .isEqualTo("INVALID encoding: no encoding \"windwos-1251\". Did you mean \"windows-1251\"?");
        assertThat(failure(() -> open(file, settings(null, "maybe", null, null))))
                .startsWith("INVALID header");
        assertThat(failure(() -> open(file, settings(null, "9", null, null)))).startsWith("INVALID header");
        assertThat(failure(() -> open(file, settings(null, null, null, ";;")))).startsWith("INVALID delimiter");
        assertThat(failure(() -> open(file, new DeclaredType("b", Type.DATE, "dd.bb"))))
                .startsWith("INVALID types");
        assertThat(failure(() -> open(save(folder.resolve("a.pdf"), "x"))))
                .contains(".csv, .tsv, .txt, .xlsx or .xlsm");
    }

    @Test
    void anEmptyFileFailsButAHeaderAloneIsATable() {
        assertThat(failure(() -> open(csv("\n")))).startsWith("DATA: there is nothing in data.csv");
        FileRows read = open(csv("a,b\n"));
        assertThat(read.columns()).containsExactly(new Column("a", Type.NULL), new Column("b", Type.NULL));
        assertThat(rows(read)).isEmpty();
    }

    @Test
    void aFileThatChangesAfterItIsOpenedFailsPlainly() {
        FileRows read = open(csv("a,b\n1,2\n"));
        csv("a,b\n1,2.5\n");
        assertThat(failure(() -> rows(read))).contains("'2.5'", "has changed");
        csv("b,a\n1,2\n");
        assertThat(failure(() -> rows(read))).contains("no longer the same header");
    }

    @Test
    void chosenColumnsComeInTheirOrderAndTheOthersAreStillChecked() {
        assertThat(rows(open(csv("a,b,c\n1,x,3\n")).only(List.of("C", "a")))).containsExactly("3|1");
        FileRows read = open(csv("a,b\n1,x\n"), declare("b", Type.INTEGER)).only(List.of("a"));
        assertThat(failure(() -> rows(read))).contains("column \"b\": 'x'");
    }

    @Test
    void onlyTheFirstRowsAreSurveyedWhenAllTypesAreDeclared() {
        Path file = csv("a\n" + "1\n".repeat(20_000));
        assertThat(rowsSurveyed(file, List.of())).isEqualTo(20_000);
        assertThat(rowsSurveyed(file, List.of(declare("a", Type.INTEGER)))).isLessThan(1000);
    }

    private static long rowsSurveyed(Path file, List<DeclaredType> types) {
        AtomicLong moved = new AtomicLong();
        DataFiles.open(file, "a", new FileSettings(null, null, null, null, types, BERLIN), new Work() {
            @Override
            public void moved(long rows) {
                moved.addAndGet(rows);
            }
        });
        return moved.get();
    }

    @Test
    void typedRowsMayBeIndentedAndPadded() {
        String text = "\n\n\t  id , name , note\n\t  1, \" Ann, B \", ${x}\n\n\t  \"2\",Bob ,\n\t  ,,\n\t";
        FileRows read = DataFiles.inline(text, List.of(), BERLIN, cell -> cell.replace("${x}", "1,5"));
        assertThat(columns(read)).containsExactly("id integer", "name text", "note decimal(18, 1)");
        assertThat(rows(read)).containsExactly("1| Ann, B |1.5", "2|Bob|∅", "∅|∅|∅");
    }
}
