package dev.sluice.connectors.database;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Two buffers that take turns: the database is given one on another thread while an encoder fills the other. */
public final class Relay implements AutoCloseable {
    private final int bytesPerBatch;
    private final Consumer<Bytes> sender;
    private Bytes filling = new Bytes(ByteOrder.LITTLE_ENDIAN);
    private CompletableFuture<Bytes> sending = CompletableFuture.completedFuture(new Bytes(ByteOrder.LITTLE_ENDIAN));

    /** The sender gets whole rows, in order, and never two batches at once. */
    public Relay(int bytesPerBatch, Consumer<Bytes> sender) {
        this.bytesPerBatch = bytesPerBatch;
        this.sender = sender;
    }

    /** The little-endian buffer that is being filled, with room for so many more bytes. */
    public ByteBuffer room(int bytes) {
        return filling.room(bytes);
    }

    public void endRow() {
        if (filling.size() >= bytesPerBatch) {
            Bytes full = filling;
            filling = Background.result(sending);
            filling.clear();
            sending = Background.start(() -> {
                sender.accept(full);
                return full;
            });
        }
    }

    public void finish() {
        Background.result(sending);
        if (filling.size() > 0) {
            sender.accept(filling);
        }
    }

    /** After a failure, no batch may still be on its way when the write is undone. */
    @Override
    public void close() {
        sending.exceptionally(failure -> filling).join();
    }
}
