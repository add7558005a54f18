package dev.sluice.cli.output;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints rows as they come. Nothing is printed before the first row or the end, so a failed query prints nothing. */
public interface TablePrinter {
    void row(List<@Nullable Object> values);

    /** @param total the rows that there are, which may be more than were printed */
    void finish(long total);
}
