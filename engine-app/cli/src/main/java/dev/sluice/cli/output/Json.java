package dev.sluice.cli.output;

import dev.sluice.sql.Values;
import java.io.PrintWriter;
import java.lang.reflect.RecordComponent;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** Writes maps, lists and portable values as JSON. Numbers keep every digit, and dates and times are ISO text. */
public final class Json {
    private Json() {}

    static JsonGenerator generator(PrintWriter out) {
        return JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build()
                .createGenerator(ObjectWriteContext.empty(), out);
    }

    public static void print(Object value, ZoneId zone, PrintWriter out) {
        try (JsonGenerator json = generator(out)) {
            write(json, value, zone);
        }
        out.println();
    }

    static void write(JsonGenerator json, @Nullable Object value, ZoneId zone) {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            map.forEach((name, member) -> write(json.writeName(name.toString()), member, zone));
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            list.forEach(item -> write(json, item, zone));
            json.writeEndArray();
        } else if (value instanceof Record record) {
            write(json, members(record), zone);
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value instanceof Number && !(value instanceof Double number && !Double.isFinite(number))) {
            json.writeNumber(Values.text(value, zone));
        } else {
            json.writeString(Values.text(value, zone));
        }
    }

    /** Starting Jackson's data binding would take longer than most commands do. */
    static Map<String, @Nullable Object> members(Record record) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        try {
            for (RecordComponent component : record.getClass().getRecordComponents()) {
                members.put(component.getName(), component.getAccessor().invoke(record));
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(record.getClass().getName(), e);
        }
        return members;
    }
}
