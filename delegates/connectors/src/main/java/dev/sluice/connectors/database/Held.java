package dev.sluice.connectors.database;

/** A lock, held until it is closed. */
public interface Held extends AutoCloseable {
    Held NOTHING = () -> {};

    @Override
    void close();
}
