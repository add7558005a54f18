package dev.sluice.runtime;

class PostgresFlowTest extends FlowContract {
    PostgresFlowTest() {
        super("pg");
    }
}
