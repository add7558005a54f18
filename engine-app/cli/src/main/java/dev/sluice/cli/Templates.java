package dev.sluice.cli;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The example projects that are packed with Sluice. */
final class Templates implements AutoCloseable {
    private static final String FOLDER = "dev/sluice/templates";

    private final @Nullable FileSystem jar;
    private final Path root;

    Templates() throws IOException {
        try {
            Path classes = Path.of(Templates.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            jar = Files.isDirectory(classes) ? null : FileSystems.newFileSystem(classes);
            root = jar == null ? classes.resolve(FOLDER) : jar.getPath(FOLDER);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    List<String> names() throws IOException {
        try (Stream<Path> entries = Files.list(root)) {
            return entries.filter(Files::isDirectory)
                    .map(entry -> entry.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    /** Copies a template's files, or none if one of them is there already. */
    List<String> copy(String name, Path target) throws IOException {
        if (!names().contains(name)) {
            throw SluiceException.invalid(
                    "no template " + Names.quoted(name) + "." + Names.suggest(name, names(), "templates"));
        }
        Path template = root.resolve(name);
        List<String> files;
        try (Stream<Path> all = Files.walk(template)) {
            files = all.filter(Files::isRegularFile)
                    .map(file -> template.relativize(file).toString())
                    .sorted()
                    .toList();
        }
        for (String file : files) {
            if (Files.exists(target.resolve(file))) {
                throw SluiceException.invalid(target.resolve(file) + " exists already. Give an empty or a new folder.");
            }
        }
        for (String file : files) {
            Files.createDirectories(target.resolve(file).toAbsolutePath().resolveSibling(""));
            Files.write(
                    target.resolve(file), Files.readAllBytes(template.resolve(file)), StandardOpenOption.CREATE_NEW);
        }
        return files;
    }

    @Override
    public void close() throws IOException {
        if (jar != null) {
            jar.close();
        }
    }
}
