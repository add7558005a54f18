package dev.sluice.connectors.duckdb;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBReadableVector;

/**
 * What the driver's chunk interface has but does not show. In public it ends a result without a word when the query
 * fails part-way, and makes an object of every text, date and decimal. The contract tests cover both.
 */
final class ChunkAccess {
    private static final VarHandle DATA;
    private static final MethodHandle BYTES;
    private static final MethodHandle CHECK;

    static {
        try {
            MethodHandles.Lookup driver =
                    MethodHandles.privateLookupIn(DuckDBReadableVector.class, MethodHandles.lookup());
            DATA = driver.findVarHandle(DuckDBReadableVector.class, "data", ByteBuffer.class);
            BYTES = driver.findStatic(
                    driver.findClass("org.duckdb.DuckDBBindings"),
                    "duckdb_vector_get_string",
                    MethodType.methodType(byte[].class, ByteBuffer.class, long.class));
            CHECK = driver.findVirtual(DuckDBChunkedResult.class, "checkError", MethodType.methodType(void.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this is not the DuckDB driver that Sluice was built for", e);
        }
    }

    private ChunkAccess() {}

    /** The vector's values, valid until the next chunk is fetched. */
    static ByteBuffer data(DuckDBReadableVector vector) {
        return (ByteBuffer) DATA.get(vector);
    }

    static byte[] bytes(ByteBuffer data, long row) throws SQLException {
        try {
            return (byte[]) BYTES.invokeExact(data, row);
        } catch (Throwable e) {
            throw rethrown(e);
        }
    }

    static void checkError(DuckDBChunkedResult result) throws SQLException {
        try {
            CHECK.invokeExact(result);
        } catch (Throwable e) {
            throw rethrown(e);
        }
    }

    private static SQLException rethrown(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof SQLException e ? e : new SQLException(failure.getMessage(), failure);
    }
}
