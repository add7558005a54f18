package dev.sluice.connectors.database;

import dev.sluice.sql.SluiceException;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Time zones as databases name them. */
public final class Zones {
    private Zones() {}

    /** The zone's name in the tz database, where a whole-hour offset is written with its sign reversed. */
    public static String name(ZoneId zone) {
        if (!(zone.normalized() instanceof ZoneOffset offset)) {
            return zone.getId();
        }
        int seconds = offset.getTotalSeconds();
        if (seconds % 3600 != 0) {
            throw SluiceException.invalid(
                    "databases have no name for the time zone " + zone + ". Give a region, such as Asia/Kolkata.");
        }
        return seconds == 0 ? "UTC" : "Etc/GMT" + (seconds > 0 ? "-" : "+") + Math.abs(seconds / 3600);
    }
}
