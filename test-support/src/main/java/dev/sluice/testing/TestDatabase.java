package dev.sluice.testing;

/** How to reach an empty database that one test has to itself. */
public record TestDatabase(String url, String user, String password) {}
