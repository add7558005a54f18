package dev.sluice.connectors.database;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A buffer that grows to hold what an encoder puts into it. */
public final class Bytes {
    private ByteBuffer buffer;

    public Bytes(ByteOrder order) {
        buffer = ByteBuffer.allocate(1 << 16).order(order);
    }

    /** The buffer, with room for so many more bytes. */
    public ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            int needed = Math.addExact(buffer.position(), bytes);
            buffer = ByteBuffer.allocate(Math.max(needed, buffer.capacity() + buffer.capacity() / 2))
                    .order(buffer.order())
                    .put(buffer.flip());
        }
        return buffer;
    }

    public byte[] array() {
        return buffer.array();
    }

    public int size() {
        return buffer.position();
    }

    public void clear() {
        buffer.clear();
    }
}
