package dev.sluice.connectors.file.cell;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The cells of one row as UTF-8 text, in a buffer that is filled again for each row. */
public final class Row {
    public static final int MOST_CELLS = 16_384;
    public static final int MOST_CELL_CHARS = 8 << 20;
    public static final int MOST_BYTES = 32 << 20;

    /** What the file says of a cell besides its text. */
    public enum Kind {
        PLAIN,
        QUOTED,
        /** A workbook's number, date or truth value, spelled the ISO way whatever its neighbours' spelling. */
        TYPED,
        /** A workbook's error, or a formula that was saved without its value. */
        BROKEN
    }

    /** A limit was passed. The reader that catches this knows the place. */
    public static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private TooLarge(String message) {
            super(message);
        }

        public static TooLarge cell() {
            return new TooLarge("a cell has more than " + (MOST_CELL_CHARS >> 20) + " million characters");
        }
    }

    private static final Kind[] KINDS = Kind.values();

    byte[] bytes = new byte[256];

    /** Cell i lies between bounds i and i + 1. */
    private int[] bounds = new int[17];

    private byte[] kinds = new byte[16];
    private int size;
    private long number;

    /** Empties the row, to be filled as the line or sheet row of this number. */
    public void begin(long number) {
        this.number = number;
        size = 0;
    }

    public long number() {
        return number;
    }

    public int size() {
        return size;
    }

    public int byteCount() {
        return bounds[size];
    }

    public void add(char[] chars, int offset, int length, Kind kind) {
        int at = reserve(length);
        byte[] target = bytes;
        int seen = 0;
        for (int i = 0; i < length; i++) {
            char c = chars[offset + i];
            seen |= c;
            target[at + i] = (byte) c;
        }
        if (seen < 0x80) {
            close(at + length, kind);
        } else {
            add(new String(chars, offset, length), kind);
        }
    }

    public void add(String text, Kind kind) {
        add(text.getBytes(StandardCharsets.UTF_8), kind);
    }

    public void add(byte[] utf8, Kind kind) {
        int at = reserve(utf8.length);
        System.arraycopy(utf8, 0, bytes, at, utf8.length);
        close(at + utf8.length, kind);
    }

    /** Adds empty cells until the next one added has this index. */
    public void skipTo(int cell) {
        while (size < cell) {
            close(reserve(0), Kind.PLAIN);
        }
    }

    private int reserve(int length) {
        int at = bounds[size];
        if (size == kinds.length || length > bytes.length - at) {
            grow(size + 1, at + length);
        }
        return at;
    }

    private void grow(int cells, int length) {
        if (cells > MOST_CELLS) {
            throw new TooLarge("the row has more than " + MOST_CELLS + " cells");
        }
        if (length > MOST_BYTES) {
            throw new TooLarge("the row is longer than " + (MOST_BYTES >> 20) + " MB");
        }
        if (cells > kinds.length) {
            kinds = Arrays.copyOf(kinds, Math.min(MOST_CELLS, cells * 2));
            bounds = Arrays.copyOf(bounds, kinds.length + 1);
        }
        if (length > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.min(MOST_BYTES, length * 2));
        }
    }

    private void close(int end, Kind kind) {
        kinds[size] = code(kind);
        bounds[++size] = end;
    }

    @SuppressWarnings("EnumOrdinal") // The code never outlives the process.
    private static byte code(Kind kind) {
        return (byte) kind.ordinal();
    }

    /** Cells past the end of a short row are empty. */
    int from(int cell) {
        return bounds[Math.min(cell, size)];
    }

    int to(int cell) {
        return bounds[Math.min(cell + 1, size)];
    }

    public Kind kind(int cell) {
        return cell < size ? KINDS[kinds[cell]] : Kind.PLAIN;
    }

    public String text(int cell) {
        return new String(bytes, from(cell), to(cell) - from(cell), StandardCharsets.UTF_8);
    }

    public List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    public boolean isBlank(int cell) {
        int to = to(cell);
        return Blanks.skip(bytes, from(cell), to) == to;
    }

    /** The first cell from this one on that is not blank, or -1. */
    public int nextFilled(int cell) {
        for (int i = cell; i < size; i++) {
            if (!isBlank(i)) {
                return i;
            }
        }
        return -1;
    }

    public boolean isBlank() {
        return nextFilled(0) < 0;
    }

    /** A line with nothing typed on it, not even separators or quotes. */
    public boolean isBlankLine() {
        return size <= 1 && kind(0) == Kind.PLAIN && isBlank();
    }

    public void copyFrom(Row other) {
        grow(other.size, other.byteCount());
        number = other.number;
        size = other.size;
        System.arraycopy(other.bounds, 0, bounds, 0, size + 1);
        System.arraycopy(other.kinds, 0, kinds, 0, size);
        System.arraycopy(other.bytes, 0, bytes, 0, byteCount());
    }

    public int packedSize() {
        return Long.BYTES + Integer.BYTES + size * (Integer.BYTES + 1) + byteCount();
    }

    public void pack(ByteBuffer out) {
        out.putLong(number).putInt(size);
        for (int i = 1; i <= size; i++) {
            out.putInt(bounds[i]);
        }
        out.put(kinds, 0, size).put(bytes, 0, byteCount());
    }

    public void unpack(ByteBuffer in) {
        number = in.getLong();
        size = in.getInt();
        grow(size, 0);
        for (int i = 1; i <= size; i++) {
            bounds[i] = in.getInt();
        }
        grow(size, byteCount());
        in.get(kinds, 0, size).get(bytes, 0, byteCount());
    }
}
