package dev.sluice.connectors.file;

import static dev.sluice.connectors.file.Fixtures.BERLIN;
import static dev.sluice.connectors.file.Fixtures.columns;
import static dev.sluice.connectors.file.Fixtures.failure;
import static dev.sluice.connectors.file.Fixtures.open;
import static dev.sluice.connectors.file.Fixtures.rows;
import static dev.sluice.connectors.file.Fixtures.save;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.connectors.file.Fixtures.Given;
import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvTargetTest {
    private static final Column ID = new Column("id", Type.INTEGER);
    private static final Column NAME = new Column("name", Type.TEXT);
    private static final Column SUM = new Column("sum", Type.decimal(18, 2));
    private static final Column DAY = new Column("day", Type.DATE);

    @TempDir
    Path folder;

    private static Given one(List<Column> columns, Object... values) {
        return new Given(columns, List.of(Arrays.asList(values)));
    }

    private long write(Path file, WriteMode mode, RowSource rows) {
        return CsvTarget.write(
                file,
                "out.csv",
                mode,
                rows,
                BERLIN,
                UUID.randomUUID().toString(),
                folder.resolve("marks"),
                Work.UNWATCHED);
    }

    private static FileRows readBack(Path file, List<Column> written) {
        return CsvTarget.readBack(file, "out.csv", written, BERLIN, Work.UNWATCHED);
    }

    private String appended(String old, RowSource rows) throws IOException {
        Path file = save(folder.resolve("out.csv"), old);
        write(file, WriteMode.APPEND, rows);
        return Files.readString(file);
    }

    @Test
    void nullAndEmptyTextAreWrittenApartAndTextIsLeftAlone() {
        Path file = folder.resolve("new/folder/out.csv");
        List<List<Object>> rows =
                List.of(Arrays.asList(1L, null), List.of(2L, ""), List.of(3L, "=1+1"), List.of(4L, "a,\"b\"\n"));
        assertThat(write(file, WriteMode.REPLACE, new Given(List.of(ID, NAME), rows)))
                .isEqualTo(4);
        assertThat(file).hasBinaryContent("id,name\n1,\n2,\"\"\n3,=1+1\n4,\"a,\"\"b\"\"\n\"\n".getBytes(UTF_8));
    }

    @Test
    void theHeaderIsWrittenEvenWithNoRows() {
        Path file = folder.resolve("out.TSV");
        assertThat(CsvTarget.header(file)).isEmpty();
        assertThat(CsvTarget.header(save(file, ""))).isEmpty();
        write(file, WriteMode.APPEND, new Given(List.of(ID, NAME), List.of()));
        assertThat(file).hasContent("id\tname\n");
        assertThat(CsvTarget.header(file)).contains(List.of("id", "name"));
    }

    @Test
    void aLoneNullSurvives() {
        Path file = folder.resolve("out.csv");
        write(file, WriteMode.APPEND, one(List.of(NAME), (Object) null));
        write(file, WriteMode.APPEND, one(List.of(NAME), (Object) null));
        assertThat(rows(readBack(file, List.of(NAME)))).containsExactly("∅", "∅");
    }

    @Test
    void anAppendKeepsTheFilesOwnForm() throws IOException {
        Given row = one(List.of(DAY, SUM, ID), LocalDate.of(2024, 3, 5), new BigDecimal("1234.50"), 2L);
        String old = "\uFEFFОтчёт\r\nID;Note;Sum;Day\r\n1;007;1 000,25;31.01.2024";
        assertThat(appended(old, row)).isEqualTo(old + "\r\n2;;1234,50;05.03.2024\r\n");
        FileRows all = readBack(folder.resolve("out.csv"), row.columns());
        assertThat(columns(all)).containsExactly("id integer", "Note text", "sum decimal(18, 2)", "day date");
        assertThat(rows(all)).containsExactly("1|007|1000.25|2024-01-31", "2|∅|1234.50|2024-03-05");
        assertThat(appended("id,sum,day\n1,\"1,5\",1/31/2024\n", row)).endsWith("\n2,\"1234,50\",3/5/2024\n");
    }

    @Test
    void anAppendKeepsUtf16() {
        Charset utf16 = Charset.forName("UTF-16LE");
        Path file = save(folder.resolve("out.csv"), "\uFEFFid\tname\r\n1\tАнна\r\n".getBytes(utf16));
        write(file, WriteMode.APPEND, one(List.of(ID, NAME), 2L, "Юрий"));
        assertThat(file).hasBinaryContent("\uFEFFid\tname\r\n1\tАнна\r\n2\tЮрий\r\n".getBytes(utf16));
    }

    @Test
    void anAppendThatCannotMatchTheFileIsRefused() {
        assertThat(refusal("id,nmae\n".getBytes(UTF_8), one(List.of(ID, NAME), 1L, "a")))
                .startsWith("INVALID: the header of out.csv has no column \"name\". Did you mean \"nmae\"?");
        assertThat(refusal("day\n01/02/2024\n".getBytes(UTF_8), one(List.of(DAY), LocalDate.EPOCH)))
                .contains("order of day and month");
        assertThat(refusal("day\n01.02.24\n".getBytes(UTF_8), one(List.of(DAY), LocalDate.of(1901, 1, 1))))
                .contains("'1901-01-01' cannot be written as dd.MM.yy");
        assertThat(refusal("id;sum\n1;1.234\n".getBytes(UTF_8), one(List.of(SUM), BigDecimal.ONE)))
                .contains("decimals or thousands");
        assertThat(refusal("name\n\"open\n".getBytes(UTF_8), one(List.of(NAME), "a")))
                .contains("never closed");
        assertThat(refusal("name\nАнна\n".getBytes(Charset.forName("windows-1251")), one(List.of(NAME), "a")))
                .contains("save it as UTF-8");
    }

    private String refusal(byte[] old, RowSource rows) {
        Path file = save(folder.resolve("out.csv"), old);
        String failure = failure(() -> write(file, WriteMode.APPEND, rows));
        assertThat(file).hasBinaryContent(old);
        return failure;
    }

    @Test
    void theRowsMayComeFromTheTargetItself() {
        Path file = save(folder.resolve("out.csv"), "id,name\n1,a\n");
        write(file, WriteMode.APPEND, open(file));
        write(file, WriteMode.REPLACE, open(file).only(List.of("name")));
        assertThat(file).hasContent("name\na\na\n");
    }

    @Test
    void whateverIsWrittenReadsBackExactly() {
        Random random = new Random(11);
        List<Type> types = List.of(
                Type.TEXT,
                Type.TEXT,
                Type.TEXT,
                Type.INTEGER,
                Type.decimal(18, 3),
                Type.decimal(38, 10),
                Type.UNBOUNDED_DECIMAL,
                Type.DOUBLE,
                Type.BOOLEAN,
                Type.DATE,
                Type.TIME,
                Type.TIMESTAMP,
                Type.TIMESTAMPTZ,
                Type.UUID,
                Type.BINARY,
                Type.NULL);
        List<String> names = new ArrayList<>(
                List.of("a", "2024", " b", "c;d", "Сумма, руб", "sep=", "e\nf", "\"g\"", "h|i", "1.5", "# x:", " "));
        for (int round = 0; round < 120; round++) {
            Collections.shuffle(names, random);
            List<Column> columns = names.stream()
                    .limit(1 + random.nextInt(4))
                    .map(name -> new Column(name, types.get(random.nextInt(types.size()))))
                    .toList();
            Path file = folder.resolve(round % 2 == 0 ? "out.csv" : "out.tsv");
            List<List<Object>> all = new ArrayList<>();
            for (WriteMode mode : List.of(WriteMode.REPLACE, WriteMode.APPEND)) {
                List<List<Object>> some = Stream.generate(() -> Arrays.asList(columns.stream()
                                .map(column -> anyValue(column.type(), random))
                                .toArray()))
                        .limit(random.nextInt(5))
                        .toList();
                write(file, mode, new Given(columns, some));
                all.addAll(some);
            }
            FileRows back = readBack(file, columns);
            assertThat(back.columns()).as("round %s", round).isEqualTo(columns);
            assertThat(rows(back)).as("round %s", round).isEqualTo(rows(new Given(columns, all)));
        }
    }

    private static Object anyValue(Type type, Random random) {
        long any = random.nextLong() >> random.nextInt(64);
        LocalDate date = LocalDate.ofEpochDay(any % 4_000_000);
        LocalTime time = LocalTime.ofNanoOfDay(Math.floorMod(any, 86_400_000_000L) * 1000);
        List<String> pieces = List.of(
                ",", ";", "\t", "|", "\"", "\n", "\r", " ", "ö", "😀", "1,5", "007", "x", "\uFEFF", "\0", "1.234");
        double[] odd = {
            Double.NaN,
            Double.NEGATIVE_INFINITY,
            -0.0,
            Double.MIN_VALUE,
            1.234,
            Double.longBitsToDouble(random.nextLong())
        };
        return random.nextInt(5) == 0
                ? null
                : switch (type.kind()) {
                    case TEXT ->
                        random.ints(random.nextInt(4), 0, pieces.size())
                                .mapToObj(pieces::get)
                                .collect(Collectors.joining());
                    case INTEGER -> any;
                    case DECIMAL ->
                        BigDecimal.valueOf(
                                any % (random.nextBoolean() ? 99_999 : 999_999_999_999_999_999L),
                                type.isUnbounded() ? random.nextInt(45) : type.scale());
                    case DOUBLE -> odd[random.nextInt(odd.length)];
                    case BOOLEAN -> random.nextBoolean();
                    case DATE -> date;
                    case TIME -> time;
                    case TIMESTAMP -> date.atTime(time);
                    case TIMESTAMPTZ -> date.atTime(time).atZone(BERLIN).toInstant();
                    case UUID -> new UUID(any, any).toString();
                    case BINARY -> BigInteger.valueOf(any).toByteArray();
                    default -> null;
                };
    }
}
