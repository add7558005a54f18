package dev.sluice.runtime.history;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sluice.sql.TextForms;
import dev.sluice.sql.Type;
import dev.sluice.sql.Values;
import dev.sluice.sql.tree.Expr;
import dev.sluice.steps.Origin;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The JSON in history's columns. Its field names are a stored format. */
public final class StoredJson {
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "in")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Origin.InTable.class, name = "table"),
        @JsonSubTypes.Type(value = Origin.InQuery.class, name = "query"),
        @JsonSubTypes.Type(value = Origin.InFile.class, name = "file"),
        @JsonSubTypes.Type(value = Origin.InWrittenFile.class, name = "writtenFile")
    })
    private interface OriginKinds {}

    /** A parameter's value with its type, or a list of such. */
    record Value(
            Type.@Nullable Kind type,
            @Nullable String text,
            @Nullable List<Value> items) {
        static Value of(Object value) {
            return value instanceof List<?> list
                    ? new Value(null, null, list.stream().map(Value::of).toList())
                    : new Value(Expr.Literal.of(value).type().kind(), Values.text(value, ZoneOffset.UTC), null);
        }

        Object value() {
            if (items != null) {
                return items.stream().map(Value::value).toList();
            }
            return Objects.requireNonNullElse(
                    TextForms.read(requireNonNull(text), requireNonNull(type), ZoneOffset.UTC), text);
        }
    }

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .addMixIn(Origin.class, OriginKinds.class)
            .changeDefaultVisibility(visibility -> visibility.withIsGetterVisibility(Visibility.NONE))
            .build();

    private StoredJson() {}

    public static String write(Object value) {
        return JSON.writeValueAsString(value);
    }

    static <T> T read(String json, Class<T> type) {
        return JSON.readValue(json, type);
    }

    static Map<String, List<String>> readNames(String json) {
        return JSON.readValue(json, new TypeReference<Map<String, List<String>>>() {});
    }

    public static String writeValues(Map<String, Object> values) {
        Map<String, Value> typed = new TreeMap<>();
        values.forEach((name, value) -> typed.put(name, Value.of(value)));
        return write(typed);
    }

    static Map<String, Object> readValues(String json) {
        Map<String, Object> values = new LinkedHashMap<>();
        JSON.readValue(json, new TypeReference<Map<String, Value>>() {})
                .forEach((name, value) -> values.put(name, value.value()));
        return values;
    }
}
