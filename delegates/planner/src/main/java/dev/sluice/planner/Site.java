package dev.sluice.planner;

import dev.sluice.connectors.QueryRows;
import dev.sluice.connectors.RowSource;
import dev.sluice.connectors.Rows;
import dev.sluice.connectors.database.Database;
import dev.sluice.sql.Column;
import java.util.List;

/** Where the rows of a relation are, once it is planned. */
public sealed interface Site {
    List<Column> columns();

    /** The rows as a stream through Java. */
    RowSource stream();

    /** The rows as a write to this database takes them: with no move where they are there already. */
    default Rows toward(Database target) {
        return this instanceof InDatabase here && here.database().equals(target) ? here.query() : stream();
    }

    record InDatabase(Database database, QueryRows query) implements Site {
        @Override
        public List<Column> columns() {
            return query.columns();
        }

        @Override
        public RowSource stream() {
            return database.read(query);
        }
    }

    record InFile(RowSource stream) implements Site {
        @Override
        public List<Column> columns() {
            return stream.columns();
        }
    }
}
