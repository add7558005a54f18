package dev.sluice.runtime.project;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds and reads the files that hold flows. */
public final class FlowFiles {
    private static final int LARGEST_MEGABYTES = 16;
    private static final Set<String> NOT_SEARCHED = Set.of("target", "node_modules");

    private FlowFiles() {}

    public static boolean isFlow(Path file) {
        return Names.fold(file.toString()).matches("(?s).*\\.(bpmn|bpmn20\\.xml)");
    }

    /** The flows in a folder and below it, outside hidden and build folders. */
    public static List<Path> below(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> flows = new ArrayList<>();
            for (Path entry : entries.sorted().toList()) {
                String name = entry.getFileName().toString();
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    flows.addAll(name.startsWith(".") || NOT_SEARCHED.contains(name) ? List.of() : below(entry));
                } else if (isFlow(entry)) {
                    flows.add(entry);
                }
            }
            return flows;
        } catch (IOException e) {
            throw ProjectFiles.unreadable(folder, e);
        }
    }

    public static byte[] read(Path flow) {
        try {
            if (Files.size(ProjectFiles.required(flow)) > (long) LARGEST_MEGABYTES << 20) {
                throw SluiceException.invalid(flow + " is over " + LARGEST_MEGABYTES
                        + " MB, too large for a flow. Keep its rows in a file of their own.");
            }
            return Files.readAllBytes(flow);
        } catch (IOException e) {
            throw ProjectFiles.unreadable(flow, e);
        }
    }

    /** What messages and history call a flow: its path in the project. */
    public static String name(Path root, Path flow) {
        Path full = flow.toAbsolutePath().normalize();
        return (full.startsWith(root) ? root.relativize(full) : flow).toString();
    }
}
