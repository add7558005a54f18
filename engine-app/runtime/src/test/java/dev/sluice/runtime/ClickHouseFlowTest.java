package dev.sluice.runtime;

class ClickHouseFlowTest extends FlowContract {
    ClickHouseFlowTest() {
        super("ch");
    }
}
