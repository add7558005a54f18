package dev.sluice.connectors.file.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.sluice.connectors.file.cell.Row;
import dev.sluice.connectors.file.table.Failures;
import dev.sluice.connectors.file.table.Grid;
import dev.sluice.sql.SluiceException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.Objects;

/** One pass over CSV text. */
final class CsvCursor implements Grid.Cursor {
    /**
     * FastCSV takes a quote that is never closed as a cell that holds the rest of the file. So a last line is added
     * with half a surrogate pair, which ends no decoded text: if it turns up inside quotes, one was left open.
     */
    private static final char END = '\uD800';

    private static final String QUOTES = "Put the whole value in quotes, and double each quote inside it.";

    private final Grid grid;
    private final Charset charset;
    private final CsvSyntax syntax;
    private final CsvReader<Row> reader;
    private final Iterator<Row> records;
    private Row row = new Row();
    private boolean ended;

    CsvCursor(Grid grid, Reader text, Charset charset, CsvSyntax syntax) {
        this.grid = grid;
        this.charset = charset;
        this.syntax = syntax;
        this.reader = CsvReader.builder()
                .fieldSeparator(syntax.delimiter())
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                // This also selects FastCSV's other parser. Its default one loses a row's last cell if that is quoted
                // and holds a CR, and the line ends in LF.
                .trimWhitespacesAroundQuotes(true)
                .maxBufferSize(Row.MOST_CELL_CHARS)
                .build(new Cells(), new Ended(text));
        this.records = reader.iterator();
    }

    @Override
    public boolean next(Row into) {
        row = into;
        try {
            while (!ended && records.hasNext()) {
                records.next();
                if (!ended && !(syntax.hinted() && row.number() == 1)) {
                    return true;
                }
            }
            return false;
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CharacterCodingException) {
                String remedy = grid.conventions().verbatim()
                        ? "Rows are appended only to Unicode files: save it as UTF-8."
                        : "Set \"encoding\" to the file's own, such as windows-1251 or windows-1252, or save it as UTF-8.";
                throw SluiceException.data("the text at or after " + grid.place(Math.max(1, row.number()))
                        + " is not valid " + charset.name()
                        + ". " + remedy);
            }
            throw Failures.reading(grid.name(), Objects.requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            throw explain(e.getCause() == null ? e : e.getCause());
        }
    }

    private SluiceException explain(Throwable cause) {
        if (cause instanceof SluiceException explained) {
            return explained;
        }
        if (cause instanceof Error error) {
            throw error;
        }
        String message = String.valueOf(cause.getMessage());
        String problem;
        if (cause instanceof Row.TooLarge) {
            problem = message + ", which is the limit. Check the file's delimiter and line ends.";
        } else if (message.contains("closing quote")) {
            problem = "cell " + (row.size() + 1) + " goes on after its closing quote. " + QUOTES;
        } else {
            problem = Row.TooLarge.cell().getMessage() + ", which is the limit. Look for a quote that is never closed.";
        }
        return new SluiceException(SluiceException.Code.DATA, grid.place(row.number()) + ": " + problem, cause);
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw Failures.reading(grid.name(), e);
        }
    }

    private final class Cells extends AbstractBaseCsvCallbackHandler<Row> {
        @Override
        protected void handleBegin(long line) {
            row.begin(line);
        }

        @Override
        protected void handleField(int index, char[] chars, int offset, int length, boolean quoted) {
            int from = offset;
            int to = offset + length;
            if (length > 0 && chars[to - 1] == END) {
                if (quoted) {
                    throw SluiceException.data(grid.place(row.number()) + ": the quote that opens cell " + (index + 1)
                            + " is never closed. " + QUOTES);
                }
                ended = true;
                return;
            }
            if (syntax.padded() && !quoted) {
                while (from < to && chars[from] == ' ') {
                    from++;
                }
                while (from < to && chars[to - 1] == ' ') {
                    to--;
                }
            }
            row.add(chars, from, to - from, quoted ? Row.Kind.QUOTED : Row.Kind.PLAIN);
        }

        @Override
        protected Row buildRecord() {
            return row;
        }
    }

    /** The text, then {@link #END} on a line of its own. */
    private static final class Ended extends Reader {
        private final Reader text;
        private char last = '\n';
        private boolean done;

        Ended(Reader text) {
            this.text = text;
        }

        @Override
        public int read(char[] chars, int offset, int length) throws IOException {
            if (done) {
                return -1;
            }
            int count = text.read(chars, offset, length);
            if (count < 0) {
                done = last == '\n' || last == '\r';
                chars[offset] = done ? END : '\n';
                count = 1;
            }
            last = count > 0 ? chars[offset + count - 1] : last;
            return count;
        }

        @Override
        public void close() throws IOException {
            text.close();
        }
    }
}
