package dev.sluice.connectors.database;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.SluiceException.Code;
import dev.sluice.sql.dialect.Dialect;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Words a database's failures for the user. */
public record Failures(String connection, Dialect dialect) {
    private static final int LONGEST = 1000;

    public static String readOnly(String connection) {
        return "connection " + Names.quoted(connection)
                + " is read-only. Write to another connection, or remove readOnly from it in sluice.yaml.";
    }

    /** A statement that the database refused, in the database's words unless they hold Sluice's own. */
    public SluiceException refused(Code code, String message, String sql, @Nullable Throwable cause) {
        Optional<String> refusal = dialect.refusal(message);
        return new SluiceException(refusal.isPresent() ? Code.DATA : code, tidy(refusal.orElse(message)), cause)
                .withSql(sql);
    }

    public SluiceException cancelled(String sql, @Nullable Throwable cause) {
        return refused(Code.CANCELLED, "the statement was cancelled.", sql, cause);
    }

    public SluiceException lost(String sql, Throwable cause) {
        return refused(Code.TRANSIENT, subject() + " was lost: " + reason(cause) + ".", sql, cause);
    }

    public SluiceException unreachable(Throwable cause) {
        return new SluiceException(
                Code.TRANSIENT,
                subject() + " cannot be reached: " + reason(cause)
                        + ". Check that the server runs, and the host and port of its url in sluice.yaml.",
                cause);
    }

    public SluiceException wrongLogin() {
        return misconfigured("was refused: the user or the password is wrong", "them");
    }

    /** The problem must not quote the URL, which may hold a secret. */
    public SluiceException misconfigured(String problem, String setting) {
        return SluiceException.invalid(subject() + " " + problem + ". Correct " + setting + " in sluice.yaml.");
    }

    private String subject() {
        return "connection " + Names.quoted(connection);
    }

    private static String reason(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof UnknownHostException) {
            return "its host is unknown";
        }
        String message = Objects.requireNonNullElse(root.getMessage(), "the server closed it");
        return tidy(message.lines()
                .findFirst()
                .orElse("")
                .replaceFirst("^FATAL: ", "")
                .replaceFirst("\\.$", ""));
    }

    /** Starts in lower case, unless with an abbreviation, and leaves out the middle of a huge value. */
    private static String tidy(String message) {
        String text = message.strip();
        if (text.length() > LONGEST) {
            text = text.substring(0, LONGEST / 2) + "…" + text.substring(text.length() - LONGEST / 2);
        }
        return text.length() > 1 && !Character.isUpperCase(text.charAt(1))
                ? Character.toLowerCase(text.charAt(0)) + text.substring(1)
                : text;
    }
}
