package dev.sluice.connectors.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.clickhouse.client.api.ClickHouseException;
import com.clickhouse.data.ClickHouseFormat;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The body of a response. When a query fails part-way, the server appends the error to the rows it has sent. So the
 * last bytes are held back until the end is known, and an error is never taken for rows.
 */
final class ResultStream {
    /** The server keeps an appended error within 16 KiB. */
    private static final int HELD_BACK = 17 * 1024;

    private static final String MARKER = "__exception__\r\n";
    private static final Pattern ERROR_END = Pattern.compile("\n\\d+ \\w{16}\r\n" + MARKER + "$");

    private final InputStream in;
    private final @Nullable ClickHouseFormat format;
    private final ClickHouseErrors errors;
    private final String sql;
    private ByteBuffer buffer =
            ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN).limit(0);
    private boolean ended;

    ResultStream(InputStream in, @Nullable ClickHouseFormat format, ClickHouseErrors errors, String sql) {
        this.in = in;
        this.format = format;
        this.errors = errors;
        this.sql = sql;
    }

    boolean isIn(ClickHouseFormat expected) {
        return format == expected;
    }

    boolean hasMore() {
        return has(1);
    }

    /** The buffer, with at least so many bytes to read. */
    ByteBuffer next(int bytes) {
        if (!has(bytes)) {
            throw errors.of(new EOFException("the result ended in the middle of a row"), sql);
        }
        return buffer;
    }

    byte[] line() {
        int length = 0;
        while (has(length + 1) && buffer.get(buffer.position() + length) != '\n') {
            length++;
        }
        byte[] line = new byte[length];
        buffer.get(line);
        if (buffer.hasRemaining()) {
            buffer.get();
        }
        return line;
    }

    void skipAll() {
        while (hasMore()) {
            buffer.position(ended ? buffer.limit() : buffer.limit() - HELD_BACK);
        }
    }

    private boolean has(int bytes) {
        if (!ended && buffer.remaining() < bytes + HELD_BACK) {
            fill(bytes + HELD_BACK);
        }
        return buffer.remaining() >= bytes;
    }

    private void fill(int wanted) {
        buffer = buffer.capacity() < wanted
                ? ByteBuffer.allocate(wanted + wanted / 4).order(buffer.order()).put(buffer)
                : buffer.compact();
        Exception broken = null;
        try {
            while (!ended && buffer.position() < wanted) {
                int count = in.read(buffer.array(), buffer.position(), buffer.remaining());
                ended = count < 0;
                buffer.position(buffer.position() + Math.max(count, 0));
            }
        } catch (IOException | ClickHouseException e) {
            broken = e;
        }
        buffer.flip();
        if (ended || broken != null) {
            checkEnd(broken);
        }
    }

    private void checkEnd(@Nullable Exception broken) {
        int length = Math.min(buffer.limit(), HELD_BACK);
        String tail = new String(buffer.array(), buffer.limit() - length, length, UTF_8);
        Matcher end = ERROR_END.matcher(tail);
        boolean complete = end.find();
        int start = tail.lastIndexOf(MARKER, complete ? end.start() : tail.length());
        if (start >= 0 && (complete || broken != null)) {
            throw errors.of(tail.substring(start, complete ? end.start() : tail.length()), sql, broken);
        } else if (broken != null) {
            throw errors.of(broken, sql);
        }
    }
}
