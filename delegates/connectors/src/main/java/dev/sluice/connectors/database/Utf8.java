package dev.sluice.connectors.database;

/** UTF-8 with no objects per value. The JDK's own coders allocate, and replace what is malformed without a word. */
final class Utf8 {
    private Utf8() {}

    /**
     * @param into at least three bytes for each char
     * @return the bytes written, or -1 where the text has half of a surrogate pair
     */
    static int encode(String text, byte[] into) {
        int at = 0;
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            i += Character.charCount(point);
            if (point < 0x80) {
                into[at++] = (byte) point;
                continue;
            } else if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                return -1;
            }
            int following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
            into[at++] = (byte) ((0xFF80 >> following) | (point >> (6 * following)));
            while (following-- > 0) {
                into[at++] = (byte) (0x80 | ((point >> (6 * following)) & 0x3F));
            }
        }
        return at;
    }

    static int characters(byte[] bytes, int offset, int length) {
        int count = 0;
        for (int i = offset; i < offset + length; i++) {
            count += continues(bytes[i]) ? 0 : 1;
        }
        return count;
    }

    static boolean isWellFormed(byte[] bytes, int offset, int length) {
        int end = offset + length;
        for (int i = offset; i < end; ) {
            int lead = bytes[i++] & 0xFF;
            if (lead < 0x80) {
                continue;
            }
            int following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
            if (lead < 0xC2 || lead > 0xF4 || i + following > end) {
                return false;
            }
            int point = lead & (0x3F >> following);
            for (int n = 0; n < following; n++) {
                if (!continues(bytes[i])) {
                    return false;
                }
                point = (point << 6) | (bytes[i++] & 0x3F);
            }
            boolean overlong = point < (following == 1 ? 0x80 : following == 2 ? 0x800 : 0x10000);
            boolean surrogate = point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
            if (overlong || surrogate || point > Character.MAX_CODE_POINT) {
                return false;
            }
        }
        return true;
    }

    private static boolean continues(byte value) {
        return (value & 0xC0) == 0x80;
    }
}
