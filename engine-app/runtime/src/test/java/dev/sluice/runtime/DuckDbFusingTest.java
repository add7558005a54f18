package dev.sluice.runtime;

class DuckDbFusingTest extends FusingContract {
    DuckDbFusingTest() {
        super("warehouse");
    }
}
