package dev.sluice.connectors.postgres;

import static java.util.stream.Collectors.joining;

import dev.sluice.connectors.database.Failures;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Sorts PostgreSQL's errors by their SQLSTATE. */
record PostgresErrors(Failures failures, boolean readOnly) {
    SluiceException connecting(Throwable cause) {
        String state = cause instanceof SQLException e ? state(e) : "";
        // The driver itself gives 08004 when the server asks for a password and none is set.
        if (state.equals("28P01") || state.equals("08004")) {
            return failures.wrongLogin();
        } else if (state.startsWith("28") || state.equals("42501")) {
            return failures.misconfigured("was refused: " + message((SQLException) cause), "its user or url");
        } else if (state.equals("3D000")) {
            return failures.misconfigured("names a database that does not exist", "its url");
        }
        return failures.unreachable(cause);
    }

    SluiceException of(SQLException cause, String sql) {
        String state = state(cause);
        String message = message(cause);
        if (state.startsWith("08") || state.startsWith("57P") || cause.getCause() instanceof IOException) {
            return failures.lost(sql, cause);
        } else if (state.equals("57014") && !message.contains("timeout")) {
            return failures.cancelled(sql, cause);
        } else if (state.equals("25006") && readOnly) {
            return failures.refused(Code.INVALID, Failures.readOnly(failures.connection()), sql, cause);
        }
        Code code = switch (state.length() < 2 ? "" : state.substring(0, 2)) {
            case "21", "22", "23" -> Code.DATA;
            case "40" -> Code.TRANSIENT;
            case "0A", "3D", "3F", "42" -> Code.INVALID;
            default -> state.equals("55P03") || state.equals("53300") ? Code.TRANSIENT : Code.FAILED;
        };
        return failures.refused(code, message, sql, cause);
    }

    static String state(SQLException failure) {
        return Objects.requireNonNullElse(failure.getSQLState(), "");
    }

    private static String message(SQLException failure) {
        ServerErrorMessage server = failure instanceof PSQLException e ? e.getServerErrorMessage() : null;
        return server == null
                ? String.valueOf(failure.getMessage())
                : Stream.of(server.getMessage(), server.getDetail(), server.getHint())
                        .filter(Objects::nonNull)
                        .map(part -> part.replaceFirst("\\.$", ""))
                        .collect(joining(". "));
    }
}
