package dev.sluice.connectors.file.cell;

/** The blanks that people and spreadsheets put around values and between thousands, in UTF-8. */
final class Blanks {
    private Blanks() {}

    /** The length in bytes of the space, no-break space or thin space at this place, or 0. */
    static int space(byte[] bytes, int at, int to) {
        byte first = bytes[at];
        if (first == ' ') {
            return 1;
        }
        if (first == (byte) 0xC2) {
            return at + 1 < to && bytes[at + 1] == (byte) 0xA0 ? 2 : 0;
        }
        boolean punctuation = first == (byte) 0xE2 && at + 2 < to && bytes[at + 1] == (byte) 0x80;
        return punctuation && (bytes[at + 2] == (byte) 0xAF || bytes[at + 2] == (byte) 0x89) ? 3 : 0;
    }

    static int skip(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] <= ' ') {
            int length = isBreak(bytes[at]) ? 1 : space(bytes, at, to);
            if (length == 0) {
                break;
            }
            at += length;
        }
        return at;
    }

    static int skipBack(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from && bytes[end - 1] <= ' ') {
            int last = end - 1;
            while (last > from && (bytes[last] & 0xC0) == 0x80) {
                last--;
            }
            if (!isBreak(bytes[last]) && space(bytes, last, end) == 0) {
                break;
            }
            end = last;
        }
        return end;
    }

    private static boolean isBreak(byte b) {
        return b == '\t' || b == '\n' || b == '\r';
    }
}
