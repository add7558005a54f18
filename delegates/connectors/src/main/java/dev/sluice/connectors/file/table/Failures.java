package dev.sluice.connectors.file.table;

import dev.sluice.sql.SluiceException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Failures of the file system, in the user's words. */
public final class Failures {
    private Failures() {}

    public static SluiceException reading(String name, IOException cause) {
        return new SluiceException(
                SluiceException.Code.FAILED, "cannot read " + name + ": " + reason(cause) + ".", cause);
    }

    public static SluiceException writing(String name, IOException cause) {
        return new SluiceException(
                SluiceException.Code.FAILED, "cannot write " + name + ": " + reason(cause) + ".", cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "there is no such file";
        } else if (cause instanceof AccessDeniedException) {
            return "permission is denied, or another program has it open";
        } else if (cause instanceof FileAlreadyExistsException) {
            return "a file is in the place of one of its folders";
        } else if (cause instanceof FileSystemException failure && failure.getReason() != null) {
            return failure.getReason();
        }
        return cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
    }
}
