package dev.sluice.connectors.duckdb;

import dev.sluice.connectors.database.Failures;
import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.dialect.Dialect;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sorts DuckDB's errors by the kind that starts their message. */
record DuckDbErrors(Failures failures) {
    static final String NO_FILES = "native SQL on the embedded warehouse cannot reach files or extensions."
            + " Read a file with a source step, and write one with a sink.";

    private static final Pattern KIND = Pattern.compile("(?m)^(?:Error: )?([A-Za-z ]+?) Error: ");
    private static final Pattern POINTER = Pattern.compile("\\s*\\nLINE \\d+:.*", Pattern.DOTALL);

    SluiceException opening(@Nullable Path file, Exception cause) {
        String message = String.valueOf(cause.getMessage());
        if (message.contains("Could not set lock")) {
            return new SluiceException(
                    Code.TRANSIENT, file + " is in use by another process. Wait for it to end.", cause);
        }
        return new SluiceException(
                Code.FAILED,
                "cannot open " + (file == null ? "a temporary database" : file) + ": "
                        + KIND.matcher(message).replaceFirst(""),
                cause);
    }

    SluiceException of(SQLException cause, String sql) {
        String whole = String.valueOf(cause.getMessage());
        Matcher start = KIND.matcher(whole);
        boolean known = start.find();
        String kind = known ? start.group(1) : "";
        String message =
                POINTER.matcher(known ? whole.substring(start.end()) : whole).replaceFirst("");
        if (message.contains(Dialect.REFUSAL_START)) {
            return failures.refused(code(kind, message), message, sql, cause);
        } else if (kind.equalsIgnoreCase("interrupt")) {
            return failures.cancelled(sql, cause);
        } else if (kind.equals("Permission")) {
            return failures.refused(Code.INVALID, NO_FILES, sql, cause);
        } else if (message.contains("in read-only mode")) {
            return failures.refused(Code.INVALID, Failures.readOnly(failures.connection()), sql, cause);
        }
        return failures.refused(code(kind, message), message.replace('\n', ' '), sql, cause);
    }

    private static Code code(String kind, String message) {
        if (message.contains("configuration has been locked")) {
            return Code.INVALID;
        }
        return switch (kind) {
            case "Conversion", "Out of Range", "Constraint", "Invalid Input", "Divide by Zero", "Decimal" -> Code.DATA;
            case "Parser", "Syntax", "Binder", "Catalog", "Not implemented", "Dependency" -> Code.INVALID;
            case "TransactionContext" ->
                message.contains("constraint violat")
                        ? Code.DATA
                        : Names.fold(message).matches("(?s).*(conflict|another transaction).*")
                                ? Code.TRANSIENT
                                : Code.FAILED;
            default -> message.contains("constraint failed") || message.contains("violates") ? Code.DATA : Code.FAILED;
        };
    }
}
