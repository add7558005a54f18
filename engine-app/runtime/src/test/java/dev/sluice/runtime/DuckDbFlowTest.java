package dev.sluice.runtime;

class DuckDbFlowTest extends FlowContract {
    DuckDbFlowTest() {
        super("warehouse");
    }
}
