package dev.sluice.connectors.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.database.RowFeed;
import dev.sluice.sql.Type;
import java.nio.ByteBuffer;

/** Reads RowBinary whose columns are Nullable, and of the types that {@link RowFeed#exported} gives. */
final class RowBinaryDecoder {
    private final RowFeed feed;
    private final RowWriter out;
    private final ResultStream in;

    RowBinaryDecoder(RowFeed feed, ResultStream in) {
        this.feed = feed;
        this.out = feed.out();
        this.in = in;
    }

    void read() {
        Type[] types = feed.types();
        while (in.hasMore()) {
            for (int column = 0; column < types.length; column++) {
                if (in.next(1).get() != 0) {
                    out.writeNull();
                } else {
                    value(column, types[column]);
                }
            }
            feed.endRow();
        }
    }

    private void value(int column, Type type) {
        switch (type.kind()) {
            case BOOLEAN -> out.writeBoolean(in.next(1).get() != 0);
            case INTEGER -> out.writeInteger(in.next(8).getLong());
            case DOUBLE -> out.writeDouble(in.next(8).getDouble());
            case DATE -> out.writeDate(in.next(4).getInt());
            case TIME -> feed.time(column, in.next(8).getLong());
            case TIMESTAMP, TIMESTAMPTZ -> out.writeTimestamp(in.next(8).getLong());
            case DECIMAL -> {
                if (type.isUnbounded()) {
                    string(column, type);
                } else if (RowFeed.isWide(type)) {
                    long low = in.next(8).getLong();
                    feed.decimal(in.next(8).getLong(), low, type.scale());
                } else {
                    out.writeDecimal(in.next(8).getLong(), type.scale());
                }
            }
            default -> string(column, type);
        }
    }

    private void string(int column, Type type) {
        int length = 0;
        for (int shift = 0, next = 0x80; (next & 0x80) != 0; shift += 7) {
            next = in.next(1).get();
            length |= (next & 0x7F) << shift;
        }
        ByteBuffer buffer = in.next(length);
        int start = buffer.arrayOffset() + buffer.position();
        buffer.position(buffer.position() + length);
        switch (type.kind()) {
            case BINARY -> out.writeBytes(buffer.array(), start, length);
            case DECIMAL -> feed.parse(column, new String(buffer.array(), start, length, UTF_8));
            default -> feed.text(column, buffer.array(), start, length);
        }
    }
}
