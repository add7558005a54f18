package dev.sluice.sql;

import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user: what went wrong, with which value, and what to do. */
public final class SluiceException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Code {
        /** The flow, a setting or the call is wrong. */
        INVALID,
        /** A value in the rows cannot be converted, computed or stored. */
        DATA,
        /** A lost connection or a deadlock: the same work may succeed when tried again. */
        TRANSIENT,
        CANCELLED,
        /** Any other failure of a database or the file system. */
        FAILED
    }

    private final Code code;
    private @Nullable String setting;
    private @Nullable String sql;
    private int offset = -1;

    public SluiceException(Code code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public static SluiceException invalid(String message) {
        return new SluiceException(Code.INVALID, message, null);
    }

    public static SluiceException data(String message) {
        return new SluiceException(Code.DATA, message, null);
    }

    public Code code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    /** Names the step's setting that is at fault, unless one is named already. */
    public SluiceException in(String setting) {
        if (this.setting == null) {
            this.setting = setting;
        }
        return this;
    }

    public @Nullable String setting() {
        return setting;
    }

    /** Points at a character of the setting's text, unless the error points somewhere already. */
    public SluiceException at(int offset) {
        if (this.offset < 0) {
            this.offset = offset;
        }
        return this;
    }

    /** The place in the setting's text, or -1. */
    public int offset() {
        return offset;
    }

    public SluiceException withSql(String sql) {
        this.sql = sql;
        return this;
    }

    /** The statement that the database refused. */
    public @Nullable String sql() {
        return sql;
    }
}
