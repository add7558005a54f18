package dev.sluice.connectors.file;

import dev.sluice.connectors.RowSource;
import java.util.List;
import java.util.Set;

/** A file whose layout and types have been decided over all of it. */
public interface FileRows extends RowSource {
    /** What the user should know of how it was read, such as a skipped title or an unread sheet. */
    List<String> notes();

    /** The same rows, with these columns as the text of their cells. */
    FileRows asText(Set<String> columns);

    /** The same rows with only these columns, in this order. A value that misfits its type still fails the read. */
    FileRows only(List<String> columns);
}
