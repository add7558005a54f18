package dev.sluice.runtime.project;

import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.WriteMode;
import dev.sluice.connectors.database.Database;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.connectors.file.FileSettings;
import dev.sluice.sql.Column;
import dev.sluice.steps.Workspace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A project's files and connections for work that leaves nothing behind, not even an empty warehouse. */
public class ReadingWorkspace implements Workspace {
    protected final LiveWorkspace live;

    public ReadingWorkspace(LiveWorkspace live) {
        this.live = live;
    }

    @Override
    public Database database(String name) {
        return live.existing(name);
    }

    @Override
    public Database localEngine(@Nullable Database destination) {
        return live.localEngine(null);
    }

    @Override
    public FileRows readFile(String path, FileSettings settings, Work work) {
        return live.readFile(path, settings, work);
    }

    @Override
    public FileRows readBack(String path, List<Column> written, Work work) {
        return live.readBack(path, written, work);
    }

    @Override
    public void checkTarget(String path) {
        live.checkTarget(path);
    }

    @Override
    public long writeFile(String path, WriteMode mode, RowSource rows, String activation, Work work) {
        throw new IllegalStateException("this workspace only reads");
    }
}
