package dev.sluice.connectors.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.connectors.RowValues;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.database.RowFeed;
import dev.sluice.sql.Type;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.HexFormat;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;

/** Reads a streamed result from DuckDB's vectors. */
final class ChunkDecoder {
    /** A text is 16 bytes: its length, then itself if it is short, or else a pointer. */
    private static final int TEXT_BYTES = 16;

    private static final int LONGEST_INLINE = 12;

    private final RowFeed feed;
    private final RowWriter out;
    private final Type[] types;
    private final byte[] inline = new byte[LONGEST_INLINE];

    ChunkDecoder(RowFeed feed) {
        this.feed = feed;
        this.out = feed.out();
        this.types = feed.types();
    }

    void read(DuckDBChunkedResult result) throws SQLException {
        DuckDBReadableVector[] vectors = new DuckDBReadableVector[types.length];
        ByteBuffer[] data = new ByteBuffer[types.length];
        while (result.nextChunk()) {
            DuckDBDataChunkReader chunk = result.chunk();
            for (int column = 0; column < types.length; column++) {
                vectors[column] = chunk.vector(column);
                data[column] = ChunkAccess.data(vectors[column]);
            }
            long rows = chunk.rowCount();
            for (int row = 0; row < rows; row++) {
                for (int column = 0; column < types.length; column++) {
                    if (vectors[column].isNull(row)) {
                        out.writeNull();
                    } else {
                        value(column, data[column], row);
                    }
                }
                feed.endRow();
            }
        }
        ChunkAccess.checkError(result);
    }

    private void value(int column, ByteBuffer data, int row) throws SQLException {
        Type type = types[column];
        switch (type.kind()) {
            case BOOLEAN -> out.writeBoolean(data.get(row) != 0);
            case INTEGER -> out.writeInteger(data.getLong(row * 8));
            case DOUBLE -> out.writeDouble(data.getDouble(row * 8));
            case DATE -> out.writeDate((int) finite(column, data.getInt(row * 4), Integer.MAX_VALUE));
            case TIME -> feed.time(column, data.getLong(row * 8));
            case TIMESTAMP, TIMESTAMPTZ -> out.writeTimestamp(finite(column, data.getLong(row * 8), Long.MAX_VALUE));
            case DECIMAL -> {
                if (type.isUnbounded()) {
                    feed.parse(column, new String(ChunkAccess.bytes(data, row), UTF_8));
                } else if (RowFeed.isWide(type)) {
                    feed.decimal(data.getLong(row * 16 + 8), data.getLong(row * 16), type.scale());
                } else {
                    out.writeDecimal(data.getLong(row * 8), type.scale());
                }
            }
            case BINARY ->
                RowValues.write(out, HexFormat.of().parseHex(new String(ChunkAccess.bytes(data, row), UTF_8)));
            default -> {
                int length = data.getInt(row * TEXT_BYTES);
                if (length <= LONGEST_INLINE) {
                    data.get(row * TEXT_BYTES + 4, inline, 0, length);
                    out.writeBytes(inline, 0, length);
                } else {
                    out.writeBytes(ChunkAccess.bytes(data, row), 0, length);
                }
            }
        }
    }

    private long finite(int column, long value, long infinity) {
        if (value == infinity || value == -infinity) {
            throw feed.unreadable(column, value > 0 ? "infinity" : "-infinity");
        }
        return value;
    }
}
