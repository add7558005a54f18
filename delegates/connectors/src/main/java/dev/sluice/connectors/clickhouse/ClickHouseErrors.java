package dev.sluice.connectors.clickhouse;

import com.clickhouse.client.api.ServerException;
import dev.sluice.connectors.database.Failures;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.dialect.Dialect;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sorts ClickHouse's errors by the name that ends their message. */
record ClickHouseErrors(Failures failures, boolean readOnly) {
    private static final Pattern NAME = Pattern.compile("\\(([A-Z][A-Z0-9_]+)\\)(?=\\s*(\\(version |\\(queryId|$))");
    private static final Pattern START = Pattern.compile("^.*?DB::\\w*Exception: ", Pattern.DOTALL);

    /** What follows the reason quotes the query plan, or the grammar. */
    private static final Pattern NOISE = Pattern.compile(
            "[:.,]? *(while executing '|While executing |While processing |[Ii]n scope |Expected one of: ).*",
            Pattern.DOTALL);

    private static final Pattern DATA =
            Pattern.compile("CANNOT_PARSE_.*|CANNOT_CONVERT_TYPE|DECIMAL_OVERFLOW|ILLEGAL_DIVISION"
                    + "|VALUE_IS_OUT_OF_RANGE_OF_DATA_TYPE|CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN|VIOLATED_CONSTRAINT"
                    + "|UNKNOWN_ELEMENT_OF_ENUM|TOO_LARGE_STRING_SIZE|INCORRECT_DATA|FUNCTION_THROW_IF_VALUE_IS_NON_ZERO"
                    + "|INCORRECT_RESULT_OF_SCALAR_SUBQUERY|CANNOT_READ_ARRAY_FROM_TEXT|CANNOT_READ_MAP_FROM_TEXT"
                    + "|ARGUMENT_OUT_OF_BOUND|ATTEMPT_TO_READ_AFTER_EOF|UNEXPECTED_DATA_AFTER_PARSED_VALUE");
    private static final Pattern TRANSIENT =
            Pattern.compile("NETWORK_ERROR|SOCKET_TIMEOUT|DEADLOCK_AVOIDED|TOO_MANY_PARTS"
                    + "|TOO_MANY_SIMULTANEOUS_QUERIES|ALL_CONNECTION_TRIES_FAILED|KEEPER_EXCEPTION|TABLE_IS_READ_ONLY|ABORTED"
                    + "|SERVER_OVERLOADED|TABLE_IS_DROPPED|QUERY_WITH_SAME_ID_IS_ALREADY_RUNNING");
    private static final Pattern INVALID =
            Pattern.compile("SYNTAX_ERROR|UNKNOWN_(?!EXCEPTION).*|NO_SUCH_COLUMN.*|ILLEGAL_.*"
                    + "|ACCESS_DENIED|READONLY|.*_ALREADY_EXISTS|NUMBER_OF_.*_DOESNT_MATCH|NO_COMMON_TYPE|NOT_AN_AGGREGATE"
                    + "|AMBIGUOUS_.*|MULTIPLE_EXPRESSIONS_FOR_ALIAS|BAD_ARGUMENTS|TYPE_MISMATCH|NOT_IMPLEMENTED");

    <T> T during(String sql, Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException e) {
            throw of(e, sql);
        }
    }

    SluiceException of(Exception failure, String sql) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ServerException server && server.getCode() != ServerException.CODE_UNKNOWN) {
                return of(String.valueOf(server.getMessage()), sql, server);
            }
        }
        return failures.lost(sql, failure);
    }

    SluiceException of(String error, String sql, @Nullable Throwable cause) {
        String name = "";
        int end = error.length();
        for (Matcher found = NAME.matcher(error); found.find(); ) {
            name = found.group(1);
            end = found.start();
        }
        // The rest may quote a refusal that the query holds and never raised.
        String reason = START.matcher(error.substring(0, end)).replaceFirst("");
        boolean raised =
                name.startsWith("CANNOT_PARSE") && reason.startsWith("Cannot parse string '" + Dialect.REFUSAL_START);
        String message = raised ? reason : NOISE.matcher(reason).replaceFirst("");
        if (name.equals("QUERY_WAS_CANCELLED")) {
            return failures.cancelled(sql, cause);
        } else if (name.equals("AUTHENTICATION_FAILED") || name.equals("REQUIRED_PASSWORD")) {
            return failures.wrongLogin();
        } else if (name.equals("READONLY") && readOnly) {
            return failures.refused(Code.INVALID, Failures.readOnly(failures.connection()), sql, cause);
        }
        return failures.refused(code(name), message, sql, cause);
    }

    private static Code code(String name) {
        if (DATA.matcher(name).matches()) {
            return Code.DATA;
        } else if (TRANSIENT.matcher(name).matches()) {
            return Code.TRANSIENT;
        }
        return INVALID.matcher(name).matches() ? Code.INVALID : Code.FAILED;
    }

    /** The failure of the very first query, which is about the connection and not the query. */
    SluiceException connecting(SluiceException failure) {
        Throwable cause = failure.getCause();
        if (has(failure, 81)) {
            return failures.misconfigured("names a database that does not exist", "its url");
        }
        return cause == null || cause instanceof ServerException ? failure : failures.unreachable(cause);
    }

    static boolean has(Throwable failure, int code) {
        return failure.getCause() instanceof ServerException server && server.getCode() == code;
    }
}
