package dev.sluice.connectors.file.xlsx;

import dev.sluice.connectors.file.cell.Conventions;
import dev.sluice.connectors.file.cell.Row;
import dev.sluice.connectors.file.table.Failures;
import dev.sluice.connectors.file.table.FileStamp;
import dev.sluice.connectors.file.table.Grid;
import dev.sluice.sql.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One sheet of a workbook. It is parsed once, and replayed for as long as the file stays the same. */
public final class Sheet implements Grid {
    private record Parsed(String stamp, Spool rows) {}

    private final Path file;
    private final String fileName;
    private final String sheet;
    private final List<String> notes;
    private volatile @Nullable Parsed parsed;

    private Sheet(Path file, String fileName, String sheet, List<String> notes) {
        this.file = file;
        this.fileName = fileName;
        this.sheet = sheet;
        this.notes = notes;
    }

    /** The sheet of this name or, with no name, the first that is not hidden. */
    public static Sheet of(Path file, String fileName, @Nullable String name) {
        try (Archive archive = Archive.open(file, fileName)) {
            Workbook workbook = new Workbook(archive);
            String chosen = workbook.tab(name).name();
            List<String> others = workbook.tabs.stream()
                    .map(Workbook.Tab::name)
                    .filter(other -> !other.equals(chosen))
                    .toList();
            boolean asked = name != null && !name.isEmpty();
            String note = "only the sheet " + Names.quoted(chosen) + " is read, not " + Names.list(others) + "."
                    + (asked ? "" : " Set \"sheet\" to read another.");
            return new Sheet(file, fileName, chosen, others.isEmpty() ? List.of() : List.of(note));
        }
    }

    @Override
    public String name() {
        return "sheet " + Names.quoted(sheet) + " in " + fileName;
    }

    @Override
    public String rowWord() {
        return "row";
    }

    @Override
    public Conventions conventions() {
        return new Conventions(false, false, false);
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    @Override
    public Cursor open() {
        String stamp;
        try {
            stamp = FileStamp.of(file);
        } catch (IOException e) {
            throw Failures.reading(fileName, e);
        }
        Parsed known = parsed;
        if (known != null && known.stamp().equals(stamp)) {
            return known.rows().replay(fileName);
        }
        Archive archive = Archive.open(file, fileName);
        try {
            return new Recording(new SheetCursor(archive, this, sheet), stamp);
        } catch (RuntimeException e) {
            archive.close();
            throw e;
        }
    }

    private final class Recording implements Cursor {
        private final Cursor source;
        private final String stamp;
        private @Nullable Spool spool = new Spool();

        Recording(Cursor source, String stamp) {
            this.source = source;
            this.stamp = stamp;
        }

        @Override
        public boolean next(Row row) {
            boolean more = source.next(row);
            try {
                if (spool != null && more) {
                    spool.add(row);
                } else if (spool != null) {
                    spool.flush();
                    parsed = new Parsed(stamp, spool);
                    spool = null;
                }
            } catch (IOException e) {
                // With no room for a spool, each pass parses the sheet.
                stopRecording();
            }
            return more;
        }

        private void stopRecording() {
            if (spool != null) {
                spool.discard();
                spool = null;
            }
        }

        @Override
        public void close() {
            stopRecording();
            source.close();
        }
    }
}
