package dev.sluice.runtime;

import dev.sluice.connectors.RowWriter;
import dev.sluice.sql.Column;
import dev.sluice.sql.dialect.Dialect;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the commands do with a project. A flow's file is given as the user named it. */
public interface Project extends AutoCloseable {
    /** The project's folder. */
    Path root();

    /** The zone in which instants are shown. */
    ZoneId zone();

    /** Every problem of a flow. Writes nothing. */
    List<Problem> check(Path flow, Map<String, String> parameters);

    /**
     * Runs a flow to its end.
     *
     * @throws InvalidFlow where it has problems, and nothing ran
     */
    Run run(Path flow, Map<String, String> parameters, Progress progress);

    /**
     * The statements that move a run's rows, step by step. Writes nothing.
     *
     * @param dialect null for each connection's own
     */
    String sql(Path flow, Map<String, String> parameters, @Nullable Dialect dialect);

    /** The first rows that a step would yield. Writes nothing. */
    Preview previewStep(Path flow, String step, Map<String, String> parameters, int limit, Progress progress);

    /** The first rows of a file, as a source step with these settings would read it. */
    Preview previewFile(Path file, Map<String, String> settings, int limit, Progress progress);

    /**
     * Runs statements, and streams the last one's result.
     *
     * @param result gives the writer for the result's columns, if there is a result
     */
    void query(String sql, String connection, boolean nativeSql, Function<List<Column>, RowWriter> result);

    /** The latest runs, newest first, without their steps. */
    List<Run> runs(int limit);

    /** @param id a run's id, or the start of one */
    Run run(String id);

    /** Cancels what still runs, and closes every connection. */
    @Override
    void close();
}
