package dev.sluice.connectors.file.table;

import dev.sluice.connectors.Work;

/** Counts rows and reports them in batches, which is also how a cancel is heard. */
final class Progress {
    private static final int BATCH = 4096;

    private final Work work;
    private long rows;
    private long reported;
    private int sinceReport;

    Progress(Work work) {
        this.work = work;
    }

    void add(int count) {
        rows += count;
        skip();
    }

    /** A row that is not data still takes time. */
    void skip() {
        if (++sinceReport >= BATCH) {
            report();
        }
    }

    long finish() {
        report();
        return rows;
    }

    private void report() {
        work.moved(rows - reported);
        reported = rows;
        sinceReport = 0;
    }
}
