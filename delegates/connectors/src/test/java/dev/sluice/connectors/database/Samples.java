package dev.sluice.connectors.database;

import static dev.sluice.connectors.database.Harness.row;

import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** Rows of every portable type, within what all three databases hold. */
final class Samples {
    static final List<Column> COLUMNS = List.of(
            new Column("text", Type.TEXT),
            new Column("Целое \"?\" {d} \\", Type.INTEGER),
            new Column("tiny", Type.decimal(4, 4)),
            new Column("small", Type.decimal(9, 1)),
            new Column("money", Type.decimal(18, 2)),
            new Column("wide", Type.decimal(38, 7)),
            new Column("double", Type.DOUBLE),
            new Column("boolean", Type.BOOLEAN),
            new Column("date", Type.DATE),
            new Column("time", Type.TIME),
            new Column("timestamp", Type.TIMESTAMP),
            new Column("instant", Type.TIMESTAMPTZ),
            new Column("uuid", Type.UUID),
            new Column("json", Type.JSON),
            new Column("binary", Type.BINARY));

    private static final LocalDateTime FIRST = LocalDateTime.parse("1900-01-01T00:00");
    private static final LocalDateTime LAST = LocalDateTime.parse("2299-12-31T23:59:59.999999");

    private Samples() {}

    /** The least, the greatest, the awkward and NULL. */
    static List<List<Object>> edges() {
        return List.of(
                row(
                        "",
                        Long.MIN_VALUE,
                        decimal("-0.9999"),
                        decimal("-99999999.9"),
                        decimal("-9999999999999999.99"),
                        decimal("-" + "9".repeat(31) + ".9999999"),
                        -Double.MAX_VALUE,
                        false,
                        FIRST.toLocalDate(),
                        LocalTime.MIN,
                        FIRST,
                        FIRST.toInstant(ZoneOffset.UTC),
                        new UUID(0, 0).toString(),
                        "null",
                        new byte[0]),
                row(
                        "Ёж 😀 \t\n\\N 'q' ".repeat(9000),
                        Long.MAX_VALUE,
                        decimal("0.9999"),
                        decimal("99999999.9"),
                        decimal("9999999999999999.99"),
                        decimal("9".repeat(31) + ".9999999"),
                        Double.MAX_VALUE,
                        true,
                        LAST.toLocalDate(),
                        LAST.toLocalTime(),
                        LAST,
                        LAST.toInstant(ZoneOffset.UTC),
                        new UUID(-1, -1).toString(),
                        "{\"b\": 1,  \"a\": [1.50]}",
                        new byte[] {0, -1, -128, '\\'}),
                row(
                        " twelve byte",
                        0L,
                        decimal("0.0000"),
                        decimal("10000.0"),
                        decimal("0.01"),
                        decimal("-0.0000001"),
                        Double.NaN,
                        true,
                        LocalDate.parse("1918-01-02"),
                        LocalTime.NOON,
                        // Missing from the clocks of Berlin.
                        LocalDateTime.parse("2024-03-31T02:30:00.123456"),
                        Instant.parse("2024-10-27T00:30:00Z"),
                        "123e4567-e89b-12d3-a456-426614174000",
                        "\"я\"",
                        new byte[] {1}),
                Arrays.asList(new Object[COLUMNS.size()]));
    }

    static List<List<Object>> random(long seed, int count) {
        Random random = new Random(seed);
        return Stream.generate(() -> COLUMNS.stream()
                        .map(column -> random.nextInt(10) == 0 ? null : value(column.type(), random))
                        .toList())
                .limit(count)
                .toList();
    }

    private static Object value(Type type, Random random) {
        LocalDateTime moment = FIRST.plus(random.nextLong(146_000L * 86_400_000_000L), ChronoUnit.MICROS);
        return switch (type.kind()) {
            case INTEGER -> random.nextLong() >> random.nextInt(64);
            case DECIMAL -> {
                BigInteger digits = new BigInteger(130, random)
                        .multiply(BigInteger.TEN.pow(random.nextInt(10)))
                        .mod(BigInteger.TEN.pow(1 + random.nextInt(type.precision())));
                yield new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
            }
            case DOUBLE -> Double.longBitsToDouble(random.nextLong());
            case BOOLEAN -> random.nextBoolean();
            case DATE -> moment.toLocalDate();
            case TIME -> moment.toLocalTime();
            case TIMESTAMP -> moment;
            case TIMESTAMPTZ -> moment.toInstant(ZoneOffset.UTC);
            case UUID -> new UUID(random.nextLong(), random.nextLong()).toString();
            case JSON -> "[" + random.nextInt() + "]";
            case BINARY -> new BigInteger(random.nextInt(300), random).toByteArray();
            default -> {
                int[] points = random.ints(random.nextInt(30), 1, 1 << (7 + random.nextInt(14)))
                        .filter(point -> point < Character.MIN_SURROGATE || point > Character.MAX_SURROGATE)
                        .toArray();
                yield new String(points, 0, points.length);
            }
        };
    }

    private static BigDecimal decimal(String digits) {
        return new BigDecimal(digits);
    }
}
