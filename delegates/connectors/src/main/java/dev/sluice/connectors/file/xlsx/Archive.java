package dev.sluice.connectors.file.xlsx;

import dev.sluice.connectors.file.table.Failures;
import dev.sluice.sql.SluiceException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The zip file of a workbook, whose parts may unpack only to a believable size. */
final class Archive implements AutoCloseable {
    private static final long ALWAYS_ALLOWED = 32L << 20;
    private static final long MOST_BYTES = 8L << 30;

    /** Sheets pack some 5 to 40 times; a bomb packs a thousand times. */
    private static final int MOST_RATIO = 200;

    private static final int OLE_SIGNATURE = 0xD0;

    final String name;
    private final ZipFile zip;
    private final long size;

    private Archive(ZipFile zip, String name, long size) {
        this.zip = zip;
        this.name = name;
        this.size = size;
    }

    static Archive open(Path file, String name) {
        try (InputStream in = Files.newInputStream(file)) {
            int first = in.read();
            if (first < 0) {
                throw SluiceException.data("there is nothing in " + name + ": the file is empty.");
            }
            if (first == OLE_SIGNATURE) {
                throw SluiceException.data("the workbook " + name
                        + " has a password or is in the old .xls format. Save it as .xlsx with no password.");
            }
            long size = Files.size(file);
            return new Archive(new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1), name, size);
        } catch (ZipException e) {
            throw new SluiceException(
                    SluiceException.Code.DATA,
                    "the file " + name + " is not a workbook, or is cut short. If it is text, rename it to .csv.",
                    e);
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }

    SluiceException damaged(String problem, @Nullable Throwable cause) {
        return new SluiceException(
                SluiceException.Code.DATA,
                "the workbook " + name + " is damaged: " + problem + ". Open it in a spreadsheet and save it again.",
                cause);
    }

    boolean has(String part) {
        return entry(part) != null;
    }

    private @Nullable ZipEntry entry(String part) {
        ZipEntry exact = zip.getEntry(part);
        return exact != null
                ? exact
                : zip.stream()
                        .filter(entry -> entry.getName().replace('\\', '/').equalsIgnoreCase(part))
                        .findFirst()
                        .orElse(null);
    }

    Xml read(String part) {
        ZipEntry entry = entry(part);
        if (entry == null) {
            throw damaged("it has no part " + part, null);
        }
        long packed = Math.min(size, entry.getCompressedSize());
        if (entry.getSize() > Math.min(MOST_BYTES, Math.max(ALWAYS_ALLOWED, packed * MOST_RATIO))) {
            throw SluiceException.data("the workbook " + name + " would unpack to " + (entry.getSize() >> 20)
                    + " MB. The limit is " + MOST_RATIO + " times the packed size, and " + (MOST_BYTES >> 30)
                    + " GB. Save the sheet as CSV.");
        }
        try {
            return new Xml(this, part, new Checked(zip.getInputStream(entry), entry));
        } catch (IOException e) {
            throw damaged("its part " + part + " cannot be unpacked", e);
        }
    }

    @Override
    public void close() {
        try {
            zip.close();
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }

    /** Holds a part to the size and checksum that the archive states, which ZipFile does not. */
    private static final class Checked extends FilterInputStream {
        private final ZipEntry entry;
        private final CRC32 checksum = new CRC32();
        private long count;

        Checked(InputStream in, ZipEntry entry) {
            super(in);
            this.entry = entry;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int read = in.read(bytes, offset, length);
            if (read > 0) {
                checksum.update(bytes, offset, read);
                count += read;
            }
            if (count > entry.getSize() || (count == entry.getSize() && checksum.getValue() != entry.getCrc())) {
                throw new ZipException("the size or checksum is not as stated");
            }
            return read;
        }
    }
}
