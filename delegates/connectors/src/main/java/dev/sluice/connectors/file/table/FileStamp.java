package dev.sluice.connectors.file.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** A line of text that differs once a file has been changed, replaced, made or removed. */
public final class FileStamp {
    private FileStamp() {}

    public static String of(Path file) throws IOException {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return now.fileKey() + " " + now.size() + " " + now.lastModifiedTime();
        } catch (NoSuchFileException e) {
            return "absent";
        }
    }
}
