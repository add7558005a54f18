package dev.sluice.connectors.file.xlsx;

import dev.sluice.connectors.file.cell.Row;
import dev.sluice.connectors.file.table.Failures;
import dev.sluice.connectors.file.table.Grid;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows kept for later passes, since replaying them is many times faster than parsing a sheet again. The first few
 * megabytes stay in memory. The rest go to a file with no name, which the system frees once the spool is garbage.
 */
final class Spool {
    private static final int BLOCK = 1 << 18;
    private static final int MOST_IN_MEMORY = 4 << 20;

    /** Rows in memory or, with none there, at a position in the file. */
    private record Block(@Nullable ByteBuffer kept, long position, int length) {}

    private final List<Block> blocks = new ArrayList<>();
    private ByteBuffer filling = ByteBuffer.allocate(1 << 12);
    private @Nullable RandomAccessFile overflow;
    private long total;

    void add(Row row) throws IOException {
        if (row.packedSize() > filling.remaining()) {
            flush();
            filling = ByteBuffer.allocate(Math.max(BLOCK, row.packedSize()));
        }
        row.pack(filling);
    }

    /** Must follow the last row. */
    void flush() throws IOException {
        int length = filling.position();
        total += length;
        if (total <= MOST_IN_MEMORY) {
            blocks.add(new Block(filling.flip(), 0, length));
        } else {
            RandomAccessFile file = overflow();
            blocks.add(new Block(null, file.getFilePointer(), length));
            file.write(filling.array(), 0, length);
        }
        filling = ByteBuffer.allocate(0);
    }

    /** Not a channel, which one interrupted reader would close for all. */
    private RandomAccessFile overflow() throws IOException {
        if (overflow == null) {
            File file = Files.createTempFile("sluice-", ".spool").toFile();
            overflow = new RandomAccessFile(file, "rw");
            if (!file.delete()) {
                file.deleteOnExit();
            }
        }
        return overflow;
    }

    /** Lets go of a spool that will not be completed. */
    void discard() {
        try {
            if (overflow != null) {
                overflow.close();
            }
        } catch (IOException e) {
            // Nothing in it is needed.
        }
    }

    private synchronized ByteBuffer load(Block block) throws IOException {
        if (block.kept() != null) {
            return block.kept().duplicate();
        }
        byte[] bytes = new byte[block.length()];
        overflow().seek(block.position());
        overflow().readFully(bytes);
        return ByteBuffer.wrap(bytes);
    }

    Grid.Cursor replay(String name) {
        return new Grid.Cursor() {
            private ByteBuffer current = ByteBuffer.allocate(0);
            private int next;

            @Override
            public boolean next(Row row) {
                while (!current.hasRemaining()) {
                    if (next == blocks.size()) {
                        return false;
                    }
                    try {
                        current = load(blocks.get(next++));
                    } catch (IOException e) {
                        throw Failures.reading(name, e);
                    }
                }
                row.unpack(current);
                return true;
            }

            @Override
            public void close() {}
        };
    }
}
