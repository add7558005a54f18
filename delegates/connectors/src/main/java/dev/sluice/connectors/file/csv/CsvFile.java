package dev.sluice.connectors.file.csv;

import dev.sluice.connectors.file.cell.Conventions;
import dev.sluice.connectors.file.table.Failures;
import dev.sluice.connectors.file.table.Grid;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/** A file of separated values, with its encoding, delimiter and line ends. */
public final class CsvFile implements Grid {
    private static final int ENCODING_SAMPLE = 4 << 20;
    private static final int SYNTAX_SAMPLE = 256 << 10;
    private static final String BOM = "\uFEFF";
    private static final Pattern LINE_END = Pattern.compile("\r\n|\n|\r");
    private static final List<String> USUAL_ENCODINGS = List.of(
            "UTF-8", "UTF-16", "windows-1250", "windows-1251", "windows-1252", "ISO-8859-1", "KOI8-R", "IBM866");

    final Path file;
    final Charset charset;
    final CsvSyntax syntax;
    final String lineEnd;
    private final String name;
    private final boolean target;
    private final List<String> notes = new ArrayList<>();

    private CsvFile(Path file, String name, @Nullable String encoding, @Nullable String delimiter, boolean target)
            throws IOException {
        this.file = file;
        this.name = name;
        this.target = target;
        byte[] sample;
        try (InputStream in = Files.newInputStream(file)) {
            sample = in.readNBytes(target ? SYNTAX_SAMPLE : ENCODING_SAMPLE);
        }
        boolean given = encoding != null && !encoding.isBlank();
        // A target's encoding is never guessed: the detector can mistake UTF-8 with few accents for something else.
        charset = target
                ? charset(UniversalDetector.detectCharsetFromBOM(sample))
                : charset(given ? encoding : UniversalDetector.detectCharset(new ByteArrayInputStream(sample)));
        if (!given && !charset.name().startsWith("UTF-")) {
            notes.add("the text is read as " + charset.name() + ". If letters look wrong, set \"encoding\".");
        }
        String head = new String(sample, 0, Math.min(sample.length, SYNTAX_SAMPLE), charset);
        head = head.startsWith(BOM) ? head.substring(1) : head;
        Matcher end = LINE_END.matcher(head);
        boolean hasEnd = end.find();
        lineEnd = hasEnd ? end.group() : "\n";
        refuseBinary(hasEnd ? head.substring(0, end.start()) : head);
        syntax = CsvSyntax.of(head, delimiter);
        if (syntax.padded()) {
            notes.add("a space follows each separator, so spaces around unquoted values are dropped.");
        }
    }

    public static CsvFile source(Path file, String name, @Nullable String encoding, @Nullable String delimiter) {
        try {
            return new CsvFile(file, name, encoding, delimiter, false);
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }

    /** A file that Sluice has written or will append to, where every row counts and {@code ""} is an empty text. */
    static CsvFile target(Path file, String name) {
        try {
            return new CsvFile(file, name, null, null, true);
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }

    /** The delimiter that Sluice gives a new file of this name. */
    static char ownDelimiter(Path file) {
        return Names.fold(file.toString()).endsWith(".tsv") ? '\t' : ',';
    }

    private static Charset charset(@Nullable String name) {
        // A start in plain ASCII says nothing of what comes later.
        if (name == null || name.equals("US-ASCII")) {
            return StandardCharsets.UTF_8;
        }
        try {
            return Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw SluiceException.invalid("no encoding " + Names.quoted(name) + "."
                            + Names.suggest(name, USUAL_ENCODINGS, "usual encodings"))
                    .in("encoding");
        }
    }

    private void refuseBinary(String firstLine) {
        if (firstLine.startsWith("PK\3\4")) {
            throw SluiceException.data("the file " + name
                    + " is a workbook or an archive, not text. If it is a workbook, rename it to .xlsx.");
        }
        if (firstLine.indexOf(0) >= 0) {
            throw SluiceException.data("the file " + name + " does not read as " + charset.name()
                    + " text: its first line has zero bytes. "
                    + (target ? "Save it as UTF-8." : "If it is UTF-16, set \"encoding\" to UTF-16LE or UTF-16BE."));
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String rowWord() {
        return "line";
    }

    @Override
    public Conventions conventions() {
        char delimiter = syntax.delimiter();
        boolean point = delimiter == ',' || delimiter == CsvSyntax.NONE || (target && delimiter == ownDelimiter(file));
        return new Conventions(point, target, target);
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    @Override
    public Cursor open() {
        try {
            InputStream in = new BufferedInputStream(Files.newInputStream(file), 1 << 16);
            try {
                skipByteOrderMark(in);
            } catch (IOException e) {
                in.close();
                throw e;
            }
            // A decoder of its own reports bad bytes, where a reader given the charset would replace them.
            return new CsvCursor(this, new InputStreamReader(in, charset.newDecoder()), charset, syntax);
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }

    private void skipByteOrderMark(InputStream in) throws IOException {
        // The decoders of UTF-16 and UTF-32 with no stated byte order need the mark, and drop it themselves.
        if (charset.name().matches("UTF-(8|(16|32)[LB]E)")) {
            byte[] mark = BOM.getBytes(charset);
            in.mark(mark.length);
            if (!Arrays.equals(in.readNBytes(mark.length), mark)) {
                in.reset();
            }
        }
    }
}
