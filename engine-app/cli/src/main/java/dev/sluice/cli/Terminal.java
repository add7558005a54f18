package dev.sluice.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;

/**
 * What a command has of the outside world.
 *
 * @param folder against which relative paths are taken
 * @param interactive whether a person is watching, so that a line can be drawn over
 */
record Terminal(PrintWriter out, PrintWriter err, Path folder, Map<String, String> environment, boolean interactive) {
    /** Tells the user something beside the result. */
    void say(String message) {
        out.flush();
        err.println(message);
        err.flush();
    }
}
