package dev.sluice.runtime;

class EngineOnH2Test extends EngineContract {
    @Override
    String state() {
        return "";
    }
}
