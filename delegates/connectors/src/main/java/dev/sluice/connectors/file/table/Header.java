package dev.sluice.connectors.file.table;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Values;
import org.jspecify.annotations.Nullable;

/** Where the names of the columns are. */
public sealed interface Header {
    /**
     * Below any titles.
     *
     * @param certain the user said that there is a header
     */
    record Find(boolean certain) implements Header {}

    record At(long row) implements Header {}

    record None() implements Header {}

    static Header parse(@Nullable String setting) {
        String text = setting == null ? "" : Names.fold(setting.strip());
        if (text.isEmpty() || text.equals("true")) {
            return new Find(!text.isEmpty());
        }
        if (text.equals("false")) {
            return new None();
        }
        if (text.matches("[1-9]\\d{0,8}")) {
            return new At(Long.parseLong(text));
        }
        throw SluiceException.invalid(Values.shown(text) + " is not true, false or a row number from 1.")
                .in("header");
    }
}
