package dev.sluice.runtime;

class ClickHouseFusingTest extends FusingContract {
    ClickHouseFusingTest() {
        super("ch");
    }
}
