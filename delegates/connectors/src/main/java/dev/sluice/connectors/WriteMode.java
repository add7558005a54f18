package dev.sluice.connectors;

public enum WriteMode {
    REPLACE,
    APPEND
}
