package dev.sluice.cli.output;

import dev.sluice.sql.Column;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

final class JsonTable implements TablePrinter {
    /** Public for {@link Json}, which reads its components. */
    public record Heading(String name, String type) {}

    private final List<Column> columns;
    private final ZoneId zone;
    private final PrintWriter out;
    private @Nullable JsonGenerator json;

    JsonTable(List<Column> columns, ZoneId zone, PrintWriter out) {
        this.columns = columns;
        this.zone = zone;
        this.out = out;
    }

    private JsonGenerator started() {
        if (json == null) {
            json = Json.generator(out).writeStartObject();
            Json.write(
                    json.writeName("columns"),
                    columns.stream()
                            .map(column ->
                                    new Heading(column.name(), column.type().toString()))
                            .toList(),
                    zone);
            json.writeArrayPropertyStart("rows");
        }
        return json;
    }

    @Override
    public void row(List<@Nullable Object> values) {
        Json.write(started(), values, zone);
    }

    @Override
    public void finish(long total) {
        started()
                .writeEndArray()
                .writeNumberProperty("rowCount", total)
                .writeEndObject()
                .close();
        out.println();
    }
}
