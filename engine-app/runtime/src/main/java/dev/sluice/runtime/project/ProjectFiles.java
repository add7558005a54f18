package dev.sluice.runtime.project;

import static java.util.Objects.requireNonNull;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The paths that flows may use: below the project and the folders listed under {@code files}, links resolved. */
public final class ProjectFiles {
    private static final Set<String> PRIVATE = Set.of(StateFolder.NAME, ProjectConfig.FILE, ".git");

    private final Path root;
    private final Supplier<List<String>> folders;

    public ProjectFiles(Path root, Supplier<List<String>> folders) {
        this.root = root;
        this.folders = folders;
    }

    /** A path that a flow may write. */
    public Path allowed(String typed) {
        Path path = real(typed);
        Path base = Stream.concat(Stream.of("."), folders.get().stream())
                .map(this::real)
                .filter(path::startsWith)
                .findFirst()
                .orElseThrow(() -> SluiceException.invalid(Names.quoted(typed)
                        + " is outside the project. Move it there, or list its folder under files in sluice.yaml."));
        for (Path part : base.relativize(path)) {
            if (PRIVATE.contains(Names.fold(part.toString()))) {
                throw SluiceException.invalid(
                        "flows cannot use " + part + ". Choose another path than " + Names.quoted(typed) + ".");
            }
        }
        if (Files.isDirectory(path)) {
            throw SluiceException.invalid(Names.quoted(typed) + " is a folder. Name a file.");
        }
        return path;
    }

    /** A file that a flow may read. */
    public Path existing(String typed) {
        Path path = allowed(typed);
        if (!Files.isRegularFile(path)) {
            throw SluiceException.invalid("no file " + Names.quoted(typed) + " in " + root + "." + suggestion(path));
        }
        return path;
    }

    /** A file that the user named on the command line, which has to exist. */
    public static Path required(Path file) {
        if (!Files.isRegularFile(file)) {
            throw SluiceException.invalid(
                    Files.isDirectory(file)
                            ? file + " is a folder. Name a file in it."
                            : "no file " + Names.quoted(file.toString()) + "." + suggestion(file));
        }
        return file;
    }

    static SluiceException unreadable(Path path, IOException cause) {
        return new SluiceException(
                SluiceException.Code.INVALID, "cannot read " + path + ". Check its permissions.", cause);
    }

    /** Names a neighbour of a missing file. */
    private static String suggestion(Path missing) {
        try (Stream<Path> neighbours =
                Files.list(requireNonNull(missing.toAbsolutePath().getParent()))) {
            List<String> names = neighbours
                    .filter(Files::isRegularFile)
                    .map(file -> file.getFileName().toString())
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .toList();
            return Names.suggest(missing.getFileName().toString(), names, "files beside it");
        } catch (IOException e) {
            return " Its folder does not exist either.";
        }
    }

    /** Resolves links as far as the path exists. */
    private Path real(String typed) {
        try {
            Path path = root.resolve(typed).normalize();
            Path existing = path;
            while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
                existing = requireNonNull(existing.getParent());
            }
            return existing.toRealPath().resolve(existing.relativize(path));
        } catch (IOException | InvalidPathException e) {
            throw new SluiceException(
                    SluiceException.Code.INVALID,
                    Names.quoted(typed) + " is not a usable path. Check its spelling and links.",
                    e);
        }
    }
}
