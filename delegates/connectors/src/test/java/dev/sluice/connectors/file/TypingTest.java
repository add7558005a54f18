package dev.sluice.connectors.file;

import static dev.sluice.connectors.file.Fixtures.columns;
import static dev.sluice.connectors.file.Fixtures.declare;
import static dev.sluice.connectors.file.Fixtures.failure;
import static dev.sluice.connectors.file.Fixtures.notes;
import static dev.sluice.connectors.file.Fixtures.open;
import static dev.sluice.connectors.file.Fixtures.rows;
import static dev.sluice.connectors.file.Fixtures.save;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.Column;
import dev.sluice.sql.DeclaredType;
import dev.sluice.sql.Type;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypingTest {
    @TempDir
    Path folder;

    /** A column "v" in a semicolon-separated file, from values with slashes and spaces between them. */
    private FileRows column(String values, DeclaredType... types) {
        String lines =
                Stream.of(values.split(" / ")).map(value -> "x;" + value + "\n").collect(Collectors.joining());
        return open(save(folder.resolve("data.csv"), ("\uFEFFk;v\n" + lines)), types)
                .only(List.of("v"));
    }

    private FileRows csv(String text, DeclaredType... types) {
        return open(save(folder.resolve("data.csv"), text), types);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 / -20 / 0                                | integer        | 1 / -20 / 0
            9223372036854775807 / -9223372036854775808 | integer        | 9223372036854775807 / -9223372036854775808
            1 234 / 1\u00a0234\u00a0567 / 1'234        | integer        | 1234 / 1234567 / 1234
            1.234.567 / 1.234                          | integer        | 1234567 / 1234
            1,5 / 1,234 / −2                           | decimal(18, 3) | 1.500 / 1.234 / -2.000
            1.234,50 / 12,00- / (3,10)                 | decimal(18, 2) | 1234.50 / -12.00 / -3.10
            1,234.5 / .5 / +1.5                        | decimal(18, 1) | 1234.5 / 0.5 / 1.5
            0,123 / 1,234                              | decimal(18, 3) | 0.123 / 1.234
            12345678901234567.89                       | decimal(38, 2) | 12345678901234567.89
            1.5e3 / 2E-2                               | decimal(18, 2) | 1500.00 / 0.02
            1.5e300 / 1                                | double         | 1.5E300 / 1
            TRUE / ложь / Wahr                         | boolean        | true / false / true
            2024-01-31 / 2024/2/1                      | date           | 2024-01-31 / 2024-02-01
            01.02.2024 / 3.4.2024                      | date           | 2024-02-01 / 2024-04-03
            01.02.2024 / 01.13.2024                    | date           | 2024-01-02 / 2024-01-13
            01.02.24 / 01.02.99                        | date           | 2024-02-01 / 1999-02-01
            01/02/2024 / 13/02/2024                    | date           | 2024-02-01 / 2024-02-13
            1/2/2024 / 2/13/2024                       | date           | 2024-01-02 / 2024-02-13
            31 Jan 2024 / 5. März 2024 / May 3, 2024   | date           | 2024-01-31 / 2024-03-05 / 2024-05-03
            9 мая 2024 г. / 01-APR-24                  | date           | 2024-05-09 / 2024-04-01
            31.01.2024 9:05 / 01.02.2024               | timestamp      | 2024-01-31T09:05:00 / 2024-02-01T00:00:00
            1/31/2024 12:05:01 AM                      | timestamp      | 2024-01-31T00:05:01
            2024-03-31 02:30:00.123456                 | timestamp      | 2024-03-31T02:30:00.123456
            2024-01-31T10:00Z / 2024-01-31 10:00:00+03 | timestamptz    | 2024-01-31T11:00:00+01:00 / 2024-01-31T08:00:00+01:00
            9:30 / 23:59:59 / 1:00 pm                  | time           | 09:30:00 / 23:59:59 / 13:00:00
            """)
    void valuesAreReadInAnyCommonSpelling(String values, String type, String expected) {
        FileRows read = column(values);
        assertThat(columns(read)).containsExactly("v " + type);
        assertThat(rows(read)).containsExactly(expected.split(" / "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 / 2 / 007                        | '007' in row 4
            79161234567 / +79161234567         | '+79161234567' in row 3
            1 / 40702810900000012345           | '40702810900000012345' in row 3
            1 / 12E3                           | '12E3' in row 3
            1 / 2 / n/a                        | 'n/a' in row 4
            1,234 / 5,678                      | v decimal(18, 3) for decimals
            1.234                              | v integer for thousands
            1.5 / 2,5                          | mixes decimal points
            12,50 € / 3,00 €                   | unit beside the number
            01/02/2024 / 03/04/2024            | v date 'dd/MM/yyyy' or v date 'MM/dd/yyyy'
            15-10-17                           | 'dd-MM-yy'
            13/02/2024 / 02/13/2024            | mixes dates
            2024-01-31 / 2024-02-30            | '2024-02-30' in row 3
            2024-01-31 / 2024-01-31T01:02:03.123456789 | in row 3
            192.168.100.200 / 10.200.100.101   | network addresses
            1.2.3 / 1.10.12                    | ``
            да / нет                           | ``
            """)
    void whatWouldNeedAGuessStaysTextAndSaysWhy(String values, String note) {
        FileRows read = column(values);
        assertThat(columns(read)).containsExactly("v text");
        assertThat(rows(read)).containsExactly(values.split(" / "));
        assertThat(notes(read)).contains(note);
    }

    @Test
    void oddValuesFarDownTheFileSurvive() {
        String ones = "n\n" + "1\n".repeat(30_000);
        assertThat(rows(csv(ones + "1.5\n007\n"))).hasSize(30_002).endsWith("1", "1.5", "007");
        assertThat(rows(csv(ones + "1.5\n"))).endsWith("1.0", "1.5");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 30_000})
    void aDecimalCommaIsANumberInASemicolonFileOfAnyLength(int count) {
        assertThat(rows(csv("a;b\n" + "x;1,5\n".repeat(count)))).hasSize(count).containsOnly("x|1.5");
    }

    @Test
    void theRestOfTheFileDecidesAnAmbiguousNumber() {
        assertThat(rows(csv("a,b\nx,1.234\n"))).containsExactly("x|1.234");
        FileRows german = csv("a;b;c\n1,5;1.234;1,234\n");
        assertThat(rows(german)).containsExactly("1.5|1234|1.234");
        assertThat(notes(german)).contains("point between thousands");
        assertThat(rows(csv("a,b\nx,472\ny,\"19,582\"\n", declare("b", Type.DOUBLE))))
                .containsExactly("x|472", "y|19582");
        assertThat(columns(csv("a,b\nx,\"1,234\"\n"))).contains("b text");
    }

    @Test
    void theDeclaredTypeDecidesWhatTheFileDoesNot() {
        assertThat(rows(column("1,234", declare("v", Type.INTEGER)))).containsExactly("1234");
        assertThat(rows(column("1,234", declare("V", Type.decimal(18, 3))))).containsExactly("1.234");
        assertThat(rows(column("1,234", new DeclaredType("v", Type.decimal(18, 3), "#,##0.0"))))
                .containsExactly("1234.000");
        assertThat(rows(column("01/02/2024", new DeclaredType("v", Type.DATE, "MM/dd/yyyy"))))
                .containsExactly("2024-01-02");
        assertThat(rows(column("007 / +5 / 2.0", declare("v", Type.INTEGER)))).containsExactly("7", "5", "2");
        assertThat(rows(column("да / 0", declare("v", Type.BOOLEAN)))).containsExactly("true", "false");
        assertThat(rows(column("1.50", declare("v", Type.TEXT)))).containsExactly("1.50");
        assertThat(rows(column("2024-07-01 12:00", declare("v", Type.TIMESTAMPTZ))))
                .containsExactly("2024-07-01T12:00:00+02:00");
    }

    @Test
    void aLateRowDecidesTheOrderOfDeclaredDates() {
        assertThat(rows(csv("d\n" + "01/02/2024\n".repeat(2000) + "01/13/2024\n", declare("d", Type.DATE))))
                .startsWith("2024-01-02");
    }

    @Test
    void aValueThatDoesNotFitItsDeclaredTypeIsNeverChanged() {
        assertThat(misfit("1 / 1.5", Type.INTEGER, null))
                .isEqualTo("DATA: line 3 of data.csv, column \"v\": '1.5' is not a whole number."
                        + " Correct the value, or declare the column as a decimal in \"types\".");
        assertThat(misfit("0.125", Type.decimal(9, 2), null)).contains("'0.125' has more digits after the point");
        assertThat(misfit("1000.5", Type.decimal(5, 2), null)).contains("too large for decimal(5, 2)");
        assertThat(misfit("9223372036854775808", Type.INTEGER, null)).contains("too large for an integer");
        assertThat(misfit("1e999", Type.DOUBLE, null)).contains("range of a double");
        assertThat(misfit("2024-01-31 10:00", Type.DATE, null)).contains("has a time of day");
        assertThat(misfit("2024-01-31T10:00Z", Type.TIMESTAMP, null)).contains("has an offset");
        assertThat(misfit("2024-03-31 02:30", Type.TIMESTAMPTZ, null)).contains("does not exist in Europe/Berlin");
        assertThat(misfit("01/02/2024", Type.DATE, null)).contains("more than one date");
        assertThat(misfit("30.02.2024", Type.DATE, "dd.MM.yyyy")).contains("in the format 'dd.MM.yyyy'");
        assertThat(misfit("01.02.2024 10:30", Type.TIMESTAMP, "dd.MM.yyyy hh:mm"))
                .contains("in the format");
    }

    private String misfit(String values, Type type, String format) {
        return failure(() -> rows(column(values, new DeclaredType("v", type, format))));
    }

    @Test
    void emptyCellsAreNullAndAnEmptyColumnHasNoType() {
        FileRows read = csv("a,b,c\n1,,x\n\"\", ,\n3,,\"\"\n ,,y\n");
        assertThat(read.columns().stream().map(Column::type)).containsExactly(Type.INTEGER, Type.NULL, Type.TEXT);
        assertThat(rows(read)).containsExactly("1|∅|x", "3|∅|∅", "∅|∅|y");
    }

    @Test
    void everySpellingOfOneTableGivesTheSameRows() {
        Random random = new Random(7);
        for (int round = 0; round < 150; round++) {
            String delimiter = pick(random, ",", ";", "\t", "|");
            String mark = pick(random, ".", ",");
            String group = pick(random, "", " ", "\u00a0", "'", mark.equals(".") ? "," : ".");
            String end = pick(random, "\n", "\r\n", "\r");
            DateTimeFormatter dates = DateTimeFormatter.ofPattern(
                    pick(random, "yyyy-MM-dd", "dd.MM.yyyy", "d/M/yyyy", "M/d/yyyy", "d MMM yyyy", "MMMM d, yyyy"),
                    Locale.ENGLISH);
            StringBuilder text =
                    new StringBuilder("\uFEFF" + pick(random, "", "Отчёт" + end, "Отчёт, 2024" + end + end));
            text.append(String.join(delimiter, "Имя", "Сумма", "Дата", "Код")).append(end);
            List<String> expected = new ArrayList<>();
            for (int row = 0, count = 2 + random.nextInt(12); row < count; row++) {
                String name = pick(random, "Анна", "Müller, K.", "a;b", "say \"hi\"", "two\nlines");
                BigDecimal sum = BigDecimal.valueOf(random.nextInt() >> random.nextInt(30), 2);
                LocalDate date = LocalDate.of(2024, 1 + random.nextInt(12), row == 0 ? 25 : 1 + random.nextInt(28));
                String code = "0" + random.nextInt(999);
                String amount = String.format(Locale.ROOT, "%,.2f", sum)
                        .replace(",", "_")
                        .replace(".", mark)
                        .replace("_", group);
                text.append(Stream.of(name, amount, dates.format(date), code)
                        .map(cell -> cell.matches("(?s).*[\"\n" + delimiter + "].*")
                                ? '"' + cell.replace("\"", "\"\"") + '"'
                                : cell)
                        .collect(Collectors.joining(delimiter, "", random.nextInt(9) == 0 ? end + end : end)));
                expected.add(String.join("|", name, sum.toPlainString(), date.toString(), code));
            }
            FileRows read = csv(text.toString());
            assertThat(columns(read))
                    .as("%s", text)
                    .containsExactly("Имя text", "Сумма decimal(18, 2)", "Дата date", "Код text");
            assertThat(rows(read)).as("%s", text).isEqualTo(expected);
        }
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
