package dev.sluice.connectors.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.clickhouse.data.ClickHouseFormat;
import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.database.NativeType;
import dev.sluice.connectors.database.RowFeed;
import dev.sluice.connectors.database.Slot;
import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import dev.sluice.sql.Type.Kind;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The result of a user's statement. It comes as text, since a statement such as {@code show} cannot be wrapped in
 * casts, and text is the one form that every type has.
 */
record NativeResult(ClickHouseTypes types, String serverZone, Function<List<Column>, RowWriter> result, Work work) {
    private static final ClickHouseFormat FORMAT = ClickHouseFormat.TabSeparatedWithNamesAndTypes;

    void read(ClickHouseSession session, String sql) {
        session.with("date_time_output_format", "iso").read(sql, FORMAT, work, body -> {
            if (body.hasMore() && body.isIn(FORMAT)) {
                readTable(body);
            } else if (body.hasMore()) {
                readLines(body);
            }
        });
    }

    /** The statement named a format of its own. */
    private void readLines(ResultStream body) {
        RowFeed feed = RowFeed.ofResult(List.of(Slot.optional("result", types.created(Type.TEXT))), result, work);
        while (body.hasMore()) {
            byte[] line = body.line();
            feed.text(0, line, 0, line.length);
            feed.endRow();
        }
        feed.finish();
    }

    private void readTable(ResultStream body) {
        List<String> names = TabSeparated.texts(body.line());
        List<String> spellings = TabSeparated.texts(body.line());
        List<Slot> slots = IntStream.range(0, names.size())
                .mapToObj(i -> Slot.optional(names.get(i), types.of(names.get(i), spellings.get(i), serverZone)))
                .toList();
        RowFeed feed = RowFeed.ofResult(slots, result, work);
        while (body.hasMore()) {
            List<byte[]> fields = TabSeparated.fields(body.line());
            // An empty line comes before the row of "with totals".
            if (fields.size() == slots.size()) {
                for (int i = 0; i < fields.size(); i++) {
                    value(feed, i, slots.get(i).nativeType(), fields.get(i));
                }
                feed.endRow();
            }
        }
        feed.finish();
    }

    private void value(RowFeed feed, int column, NativeType type, byte[] field) {
        Kind kind = type.type().kind();
        if (TabSeparated.isNull(field)) {
            feed.out().writeNull();
        } else if (kind == Kind.TEXT || kind == Kind.JSON) {
            byte[] text = TabSeparated.unescaped(field);
            int length = text.length;
            while (type.name().startsWith("FixedString") && length > 0 && text[length - 1] == 0) {
                length--;
            }
            feed.text(column, text, 0, length);
        } else if (kind == Kind.TIMESTAMP) {
            ZoneId zone = type.name().contains("'UTC'") ? ZoneOffset.UTC : ZoneId.of(serverZone);
            feed.parse(
                    column,
                    LocalDateTime.ofInstant(Instant.parse(new String(field, UTF_8)), zone)
                            .toString());
        } else {
            feed.parse(column, new String(field, UTF_8));
        }
    }
}
