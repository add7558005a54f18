package dev.sluice.runtime;

import static java.util.stream.Collectors.joining;

import dev.sluice.planner.flow.Element;
import dev.sluice.sql.SluiceException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something wrong with a flow, and where.
 *
 * @param element how a message names the step or element, such as {@code step "Save"}
 * @param step the element's id
 * @param line in the flow's file
 * @param position in the setting's text
 * @param blocking false where a run may pass the step by or recover from its failure, and so can start
 */
public record Problem(
        String file,
        @Nullable Integer line,
        @Nullable String step,
        @Nullable String element,
        @Nullable String setting,
        @Nullable Position position,
        String message,
        boolean blocking) {

    /** @param text the line of the setting that holds the place */
    public record Position(int line, int column, String text) {
        public static Position of(String text, int offset) {
            int at = Math.min(offset, text.length());
            int start = text.lastIndexOf('\n', at - 1) + 1;
            int end = text.indexOf('\n', at);
            int line = (int) text.substring(0, start)
                            .chars()
                            .filter(c -> c == '\n')
                            .count()
                    + 1;
            return new Position(
                    line, text.codePointCount(start, at) + 1, text.substring(start, end < 0 ? text.length() : end));
        }
    }

    public static Problem inFile(String file, @Nullable Integer line, String message) {
        return new Problem(file, line, null, null, null, null, message, true);
    }

    public static Problem at(String file, Element element, SluiceException failure) {
        String setting = failure.setting();
        String text =
                setting != null && element.isStep() ? element.step().settings().get(setting) : null;
        Position position = text == null || failure.offset() < 0 ? null : Position.of(text, failure.offset());
        return new Problem(
                file, element.line(), element.id(), element.label(), setting, position, failure.getMessage(), true);
    }

    /** The same problem, with its file under another name. */
    public Problem in(String path) {
        return new Problem(path, line, step, element, setting, position, message, blocking);
    }

    public Problem asWarning() {
        return new Problem(file, line, step, element, setting, position, message, false);
    }

    /** One sentence that says where and what. */
    @Override
    public String toString() {
        String place = element != null ? element : line != null ? "line " + line : null;
        return Stream.of(file, place, setting).filter(Objects::nonNull).collect(joining(", ")) + ": " + message;
    }
}
