package dev.sluice.connectors;

/** Rows that Java can stream. Nothing is read until {@link #writeTo}, which may be called again. */
public non-sealed interface RowSource extends Rows {
    /**
     * Sends every row, in order, on the calling thread. The source reports progress and heeds a cancel.
     *
     * @return the number of rows
     */
    long writeTo(RowWriter out, Work work);
}
