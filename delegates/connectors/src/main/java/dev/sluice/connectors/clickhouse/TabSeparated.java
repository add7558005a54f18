package dev.sluice.connectors.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The lines of ClickHouse's TabSeparated format. */
final class TabSeparated {
    private static final byte[] NULL = {'\\', 'N'};

    private TabSeparated() {}

    static List<byte[]> fields(byte[] line) {
        List<byte[]> fields = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= line.length; at++) {
            if (at == line.length || line[at] == '\t') {
                fields.add(Arrays.copyOfRange(line, start, at));
                start = at + 1;
            }
        }
        return fields;
    }

    /** The fields as text, with NULL as empty text. */
    static List<String> texts(byte[] line) {
        return fields(line).stream()
                .map(field -> isNull(field) ? "" : new String(unescaped(field), UTF_8))
                .toList();
    }

    static boolean isNull(byte[] field) {
        return Arrays.equals(field, NULL);
    }

    static byte[] unescaped(byte[] field) {
        ByteArrayOutputStream out = new ByteArrayOutputStream(field.length);
        for (int at = 0; at < field.length; at++) {
            if (field[at] == '\\' && at + 1 < field.length) {
                int known = "bfnrt0".indexOf(field[++at]);
                out.write(known < 0 ? field[at] : "\b\f\n\r\t\0".charAt(known));
            } else {
                out.write(field[at]);
            }
        }
        return out.toByteArray();
    }
}
