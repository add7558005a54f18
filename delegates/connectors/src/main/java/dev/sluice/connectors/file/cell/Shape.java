package dev.sluice.connectors.file.cell;

/** What a single cell looks like. */
public enum Shape {
    BLANK,
    NUMBER,
    DATE,
    TIME,
    BOOLEAN,
    TEXT;

    /** Finds shapes, and keeps the parts of the last cell for whoever wants more. */
    public static final class Finder {
        final Cell cell = new Cell();
        final NumberScanner number = new NumberScanner();
        final DateScanner date = new DateScanner();

        public Shape of(Row row, int index) {
            if (!cell.moveTo(row, index)) {
                return BLANK;
            }
            if (number.scan(cell)) {
                return number.code || isOverLong() ? TEXT : NUMBER;
            }
            if (date.scan(cell) && !date.signedYear) {
                return date.hasDate ? DATE : TIME;
            }
            return Booleans.isCertain(cell) ? BOOLEAN : TEXT;
        }

        private boolean isOverLong() {
            return number.digits > NumberScanner.LONG_DIGITS
                    && number.scale == 0
                    && cell.kind != Row.Kind.TYPED
                    && number.isBeyondLong();
        }
    }
}
