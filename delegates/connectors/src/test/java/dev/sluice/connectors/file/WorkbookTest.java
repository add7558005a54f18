package dev.sluice.connectors.file;

import static dev.sluice.connectors.file.Fixtures.columns;
import static dev.sluice.connectors.file.Fixtures.declare;
import static dev.sluice.connectors.file.Fixtures.failure;
import static dev.sluice.connectors.file.Fixtures.notes;
import static dev.sluice.connectors.file.Fixtures.open;
import static dev.sluice.connectors.file.Fixtures.rows;
import static dev.sluice.connectors.file.Fixtures.save;
import static dev.sluice.connectors.file.Fixtures.settings;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkbookTest {
    private static final int DATE = 1;
    private static final int MONEY = 2;
    private static final int CODE = 3;
    private static final int TIME = 4;
    private static final String STYLES = """
            <styleSheet><numFmts>
              <numFmt numFmtId="164" formatCode="#,##0.00\\ &quot;руб.&quot;;[Red]-#,##0.00"/>
              <numFmt numFmtId="165" formatCode="000000"/>
            </numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>
              <xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="21"/>
            </cellXfs></styleSheet>""";

    @TempDir
    Path folder;

    private final Map<String, String> parts = new LinkedHashMap<>(Map.of(
            "xl/workbook.xml",
            workbook(false),
            "xl/styles.xml",
            STYLES,
            "xl/strings.xml",
            "<sst><si><r><t>Ад</t></r><r><t>рес_x000D_</t></r><rPh><t>no</t></rPh></si></sst>",
            "xl/notes.xml",
            sheet(row(text("note")), row(text("hello"))),
            "xl/_rels/workbook.xml.rels",
            """
            <Relationships>
              <Relationship Id="1" Type="x/worksheet" Target="data.xml"/>
              <Relationship Id="2" Type="x/worksheet" Target="/xl/notes.xml"/>
              <Relationship Id="3" Type="x/styles" Target="styles.xml"/>
              <Relationship Id="4" Type="x/sharedStrings" Target="strings.xml"/>
            </Relationships>"""));

    private static String workbook(boolean from1904) {
        return "<workbook xmlns:r='r'><workbookPr date1904='" + from1904
                + "'/><sheets><sheet name='Данные' r:id='1'/><sheet name='Notes' r:id='2'/></sheets></workbook>";
    }

    private static String sheet(String... rows) {
        return "<worksheet><sheetData>" + String.join("", rows) + "</sheetData></worksheet>";
    }

    private static String row(String... cells) {
        return "<row>" + String.join("", cells) + "</row>";
    }

    private static String text(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    private static String number(String stored, int style) {
        return "<c s='" + style + "'><v>" + stored + "</v></c>";
    }

    private Path book(String... rows) {
        return zip(sheet(rows));
    }

    private Path zip(String sheet) {
        parts.put("xl/data.xml", sheet);
        Path file = folder.resolve("book.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file;
    }

    private Path column(int style, String... stored) {
        return book(
                row(text("v")),
                Stream.of(stored).map(value -> row(number(value, style))).collect(Collectors.joining()));
    }

    @Test
    void aBlankDateCellBesideAFilledOneIsNull() {
        assertThat(rows(open(book(row(text("a"), text("b")), row("<c s='1'/>", number("45322", DATE))))))
                .containsExactly("∅|2024-01-31");
    }

    @Test
    void aFormulaGivesItsCachedValue() {
        Path file = book(
                row(text("a"), text("b"), text("c")),
                row(
                        "<c><f>0.1+0.2</f><v>0.30000000000000004</v></c><c t='str'><f>A1</f><v>x</v></c><c t='str'><f>Z1</f><v/></c>"));
        assertThat(rows(open(file))).containsExactly("0.3|x|∅");
    }

    @Test
    void cellsBeyondAnEmptyRowOrColumnAreRead() {
        Path file = book(
                row(text("a"), "<c/>", text("c")),
                row(number("1", 0), "<c r='C2'><v>2</v></c>"),
                "<row r='9'><c r='A9'><v>3</v></c><c r='C9'><v>4</v></c></row>");
        assertThat(rows(open(file))).containsExactly("1|∅|2", "3|∅|4");
    }

    @Test
    void errorsAndUncomputedFormulasAreNeverNull() {
        Path file = book(
                row(text("a"), text("b")),
                row(number("1", 0), number("2", 0)),
                row("<c t='e'><f>1/0</f><v>#DIV/0!</v></c><c><f>A2+1</f><v/></c>"));
        assertThat(rows(open(file))).containsExactly("1|2", "#DIV/0!|=A2+1");
        assertThat(notes(open(file))).contains("'#DIV/0!' in row 3", "saved without its value");
        assertThat(failure(() -> rows(open(file, declare("b", Type.INTEGER)))))
                .contains("row 3 of sheet \"Данные\" in book.xlsx, column \"b\"", "saved without its value");
    }

    @Test
    void numbersHaveTheFifteenDigitsThatExcelShows() {
        assertThat(rows(open(column(0, "78.459999999999994", "1.234", "1E-3"))))
                .containsExactly("78.460", "1.234", "0.001");
        assertThat(rows(open(column(0, "1.2345678901234567E+19")))).containsExactly("12345678901234600000");
    }

    @Test
    void formatsMakeMoneyDecimalAndCodesText() {
        assertThat(columns(open(column(MONEY, "1200")))).containsExactly("v decimal(18, 2)");
        assertThat(rows(open(column(MONEY, "1200", "0.125")))).containsExactly("1200.000", "0.125");
        assertThat(rows(open(column(CODE, "1234", "190000")))).containsExactly("001234", "190000");
    }

    @Test
    void bothDateSystemsAreRead() {
        assertThat(rows(open(column(DATE, "1", "59", "61", "45322.479166666664"))))
                .containsExactly(
                        "1900-01-01T00:00:00", "1900-02-28T00:00:00", "1900-03-01T00:00:00", "2024-01-31T11:30:00");
        assertThat(rows(open(column(TIME, "0.5", "0")))).containsExactly("12:00:00", "00:00:00");
        parts.put("xl/workbook.xml", workbook(true));
        assertThat(rows(open(column(DATE, "43860", "0")))).containsExactly("2024-01-31", "1904-01-01");
    }

    @Test
    void valuesTypedAsTextJoinTheRealOnes() {
        Path file = book(
                row(text("sum"), text("day")),
                row(number("1.234", 0), number("45322", DATE)),
                row(text("1 000,5"), text("01.02.2024")));
        List<String> expected = List.of("1.234|2024-01-31", "1000.500|2024-02-01");
        assertThat(rows(open(file))).isEqualTo(expected);
        assertThat(rows(open(file, new DeclaredType("day", Type.DATE, "dd.MM.yyyy"))))
                .isEqualTo(expected);
    }

    @Test
    void sharedStringsAreJoinedAndUnescaped() {
        assertThat(rows(open(book(row(text("a")), row("<c t='s'><v>0</v></c>")))))
                .containsExactly("Адрес\r");
    }

    @Test
    void sheetsAreChosenByNameAndTheUnreadOnesAreNoted() {
        Path file = column(0, "1");
        assertThat(notes(open(file))).contains("not \"Notes\"");
        assertThat(rows(open(file, settings("notes", null, null, null)))).containsExactly("hello");
        assertThat(failure(() -> open(file, settings("Даные", null, null, null))))
                .isEqualTo("INVALID sheet: no sheet \"Даные\" in book.xlsx. Did you mean \"Данные\"?");
    }

    @Test
    void aLargeSheetReadsTheSameEachTimeUntilItChanges() {
        List<String> expected =
                IntStream.range(0, 30_000).mapToObj(i -> i + "x".repeat(150)).toList();
        FileRows read = open(book(
                row(text("v")), expected.stream().map(value -> row(text(value))).collect(Collectors.joining())));
        assertThat(rows(read)).isEqualTo(expected);
        assertThat(rows(read)).isEqualTo(expected);
        column(0, "5");
        assertThat(rows(read)).containsExactly("5");
    }

    @Test
    void whatIsNoSoundWorkbookIsRefused() {
        assertThat(failure(() -> open(save(folder.resolve("a.xlsx"), "a,b\n")))).contains("not a workbook");
        assertThat(failure(() -> open(zip("<worksheet><sheetData><row>")))).contains("damaged");
        assertThat(failure(() -> open(zip("<!DOCTYPE w [<!ENTITY e 'x'>]>" + sheet(row(text("&e;")))))))
                .contains("document type");
        assertThat(failure(() -> open(zip("<a>".repeat(500))))).contains("nested");
        assertThat(failure(() -> open(book("<row><c r='ZZZZ1'><v>1</v></c></row>"))))
                .contains("16384 cells");
        assertThat(failure(() -> open(book(" ".repeat(33 << 20))))).contains("would unpack to 33 MB");
    }
}
