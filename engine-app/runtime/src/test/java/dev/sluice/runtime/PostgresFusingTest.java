package dev.sluice.runtime;

class PostgresFusingTest extends FusingContract {
    PostgresFusingTest() {
        super("pg");
    }
}
