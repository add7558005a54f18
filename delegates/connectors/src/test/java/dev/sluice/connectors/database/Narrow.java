package dev.sluice.connectors.database;

import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.Stream;

/** A native type, the portable type that it reads as, values that it holds, and values just beyond it. */
public record Narrow(String nativeType, Type type, List<Object> held, List<Object> refused) {
    /** Each list is of values in their text form, with " | " between them. */
    public static Narrow of(String nativeType, Type type, String held, String refused) {
        return new Narrow(nativeType, type, values(type, held), values(type, refused));
    }

    private static List<Object> values(Type type, String list) {
        return list.isEmpty()
                ? List.of()
                : Stream.of(list.split(" \\| ")).map(text -> value(type, text)).toList();
    }

    private static Object value(Type type, String text) {
        return switch (type.kind()) {
            case INTEGER -> Long.valueOf(text);
            case DECIMAL -> new BigDecimal(text);
            case DOUBLE -> Double.valueOf(text);
            case DATE -> LocalDate.parse(text);
            case TIME -> LocalTime.parse(text);
            case TIMESTAMP -> LocalDateTime.parse(text);
            case TIMESTAMPTZ -> Instant.parse(text);
            default -> text;
        };
    }

    /** A type that holds the refused values too. */
    Type carrier() {
        return type.is(Kind.DECIMAL) ? Type.decimal(38, type.isUnbounded() ? 12 : type.scale()) : type;
    }
}
