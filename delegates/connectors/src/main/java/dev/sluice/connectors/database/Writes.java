package dev.sluice.connectors.database;

import dev.sluice.connectors.Rows;
import dev.sluice.connectors.Work;
import dev.sluice.sql.TableName;
import java.util.List;
import java.util.OptionalLong;

/** The part of a {@link Database} that changes it. Table names come with their schema. */
public interface Writes {
    Database.Staged stage(String key, Rows rows, Work work);

    void dropStaging(String keyPrefix);

    long write(Write write, Work work);

    void truncate(String activation, TableName table, Work work);

    OptionalLong execute(String activation, List<String> statements, Work work);
}
