package dev.sluice.connectors.file.csv;

import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.ValueWriter;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.file.cell.DateSpelling;
import dev.sluice.connectors.file.cell.Spelling;
import dev.sluice.sql.Column;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes rows as CSV lines. It quotes by itself, because NULL and the empty text must stay apart. */
public final class CsvOutput extends ValueWriter {
    private static final int FLUSH_AT = 1 << 15;

    /** Where a column's values go in a line, and how they are spelled. */
    record Slot(int index, Spelling spelling) {}

    /** The shape of the lines of a file. */
    record Form(Charset charset, CsvSyntax syntax, String lineEnd, int width, List<Slot> slots) {}

    private final List<Column> columns;
    private final Form form;
    private final ZoneId zone;
    private final String name;
    private final OutputStream out;
    private final CharsetEncoder encoder;
    private final List<DateTimeFormatter> dateFormats;
    private final String[] line;
    private final StringBuilder pending = new StringBuilder();
    private long count;

    CsvOutput(List<Column> columns, Form form, ZoneId zone, String name, OutputStream out) {
        super(columns);
        this.columns = columns;
        this.form = form;
        this.zone = zone;
        this.name = name;
        this.out = out;
        this.encoder = form.charset().newEncoder();
        this.dateFormats = form.slots().stream()
                .map(slot -> DateTimeFormatter.ofPattern(slot.spelling().dates().pattern(), Locale.ROOT))
                .toList();
        this.line = new String[form.width()];
        Arrays.fill(line, "");
    }

    /** Writes the content of a new file, and returns the number of rows. */
    public static long writeNew(Path file, String name, RowSource rows, ZoneId zone, OutputStream out, Work work)
            throws IOException {
        List<Column> columns = rows.columns();
        List<Slot> slots = IntStream.range(0, columns.size())
                .mapToObj(index -> new Slot(index, Spelling.ISO))
                .toList();
        CsvSyntax syntax =
                new CsvSyntax(columns.size() == 1 ? CsvSyntax.NONE : CsvFile.ownDelimiter(file), false, false);
        Form form = new Form(StandardCharsets.UTF_8, syntax, "\n", columns.size(), slots);
        CsvOutput output = new CsvOutput(columns, form, zone, name, out);
        for (int i = 0; i < columns.size(); i++) {
            output.line[i] = output.cell(i, columns.get(i).name(), true);
        }
        output.endLine();
        return output.writeAll(rows, work);
    }

    long writeAll(RowSource rows, Work work) throws IOException {
        try {
            rows.writeTo(this, work);
            flush();
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
        return count;
    }

    @Override
    protected void value(int column, @Nullable Object value) {
        line[form.slots().get(column).index()] = value == null
                ? ""
                : cell(column, spell(column, value), form.syntax().delimiter() == CsvSyntax.NONE);
    }

    private String spell(int column, Object value) {
        String text = Values.text(value, zone);
        Spelling spelling = form.slots().get(column).spelling();
        if (value instanceof BigDecimal || value instanceof Double) {
            return text.replace('.', spelling.decimalMark());
        }
        boolean dated = value instanceof LocalDate || value instanceof LocalDateTime || value instanceof Instant;
        DateSpelling dates = spelling.dates();
        if (!dated || dates.equals(DateSpelling.ISO)) {
            return text;
        }
        int time = text.indexOf('T');
        LocalDate date = LocalDate.parse(time < 0 ? text : text.substring(0, time));
        if (!dates.canSpell(date)) {
            throw unwritable(column, text, "as " + dates.pattern());
        }
        String day = dateFormats.get(column).format(date);
        return time < 0
                ? day
                : day + (dates.spaceBeforeTime() || !dates.yearFirst() ? ' ' : 'T') + text.substring(time + 1);
    }

    /** With {@code telling}, the cell is one from which a reader finds the delimiter, so it must not mislead. */
    private String cell(int column, String text, boolean telling) {
        char delimiter = form.syntax().delimiter();
        boolean quote = text.isEmpty();
        boolean ascii = true;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            quote |= c == delimiter || c == '"' || c == '\n' || c == '\r';
            quote |= telling && (CsvSyntax.USUAL.indexOf(c) >= 0 || c == '\uFEFF');
            ascii &= c < 0x80;
        }
        if (!ascii && !encoder.canEncode(text)) {
            throw unwritable(column, text, "in " + form.charset().name());
        }
        quote |= (telling || form.syntax().padded()) && !text.equals(text.strip());
        return quote ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    private SluiceException unwritable(int column, String text, String how) {
        return SluiceException.data("column " + Names.quoted(columns.get(column).name()) + ": " + Values.shown(text)
                + " cannot be written " + how + ", which " + name + " uses. Change the value, or write to a new file.");
    }

    @Override
    protected void row() {
        count++;
        endLine();
    }

    private void endLine() {
        for (int i = 0; i < line.length; i++) {
            if (i > 0) {
                pending.append(form.syntax().delimiter()).append(form.syntax().padded() ? " " : "");
            }
            pending.append(line[i]);
        }
        pending.append(form.lineEnd());
        if (pending.length() >= FLUSH_AT) {
            flush();
        }
    }

    private void flush() {
        try {
            out.write(pending.toString().getBytes(form.charset()));
            pending.setLength(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
