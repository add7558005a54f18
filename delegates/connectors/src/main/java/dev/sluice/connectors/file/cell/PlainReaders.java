package dev.sluice.connectors.file.cell;

import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.file.cell.CellReader.Misfit;
import dev.sluice.sql.Type;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Readers for the types that are spelled the same everywhere. */
final class PlainReaders {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern HEX = Pattern.compile("\\\\x\\p{XDigit}*");

    private PlainReaders() {}

    static CellReader text(boolean verbatim) {
        return (row, index, out) -> {
            int from = row.from(index);
            int length = row.to(index) - from;
            if (length > 0 || (verbatim && row.kind(index) == Row.Kind.QUOTED)) {
                out.writeBytes(row.bytes, from, length);
            } else {
                out.writeNull();
            }
            return null;
        };
    }

    static CellReader other(Type type) {
        Cell cell = new Cell();
        return (row, index, out) -> {
            if (!cell.moveTo(row, index)) {
                out.writeNull();
                return null;
            }
            return switch (type.kind()) {
                case BOOLEAN -> truth(cell, out);
                case UUID -> uuid(cell.text(), out);
                case BINARY -> binary(cell.text(), out);
                default -> Misfit.not("empty");
            };
        };
    }

    private static @Nullable Misfit truth(Cell cell, RowWriter out) {
        Boolean value = Booleans.parse(cell);
        if (value == null) {
            return Misfit.not("true or false");
        }
        out.writeBoolean(value);
        return null;
    }

    private static @Nullable Misfit uuid(String text, RowWriter out) {
        if (!UUID.matcher(text).matches()) {
            return Misfit.not("a uuid");
        }
        out.writeText(text.toLowerCase(Locale.ROOT));
        return null;
    }

    private static @Nullable Misfit binary(String text, RowWriter out) {
        if (text.length() % 2 != 0 || !HEX.matcher(text).matches()) {
            return Misfit.not("binary data, which is written like \\x0aff");
        }
        byte[] bytes = HexFormat.of().parseHex(text, 2, text.length());
        out.writeBytes(bytes, 0, bytes.length);
        return null;
    }
}
