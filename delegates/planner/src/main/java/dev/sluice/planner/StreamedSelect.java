package dev.sluice.planner;

import dev.sluice.connectors.RowWriter;
import dev.sluice.connectors.Work;
import dev.sluice.connectors.file.FileRows;
import dev.sluice.sql.Column;
import dev.sluice.sql.Type;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Select;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A select that only chooses, orders and renames a file's columns. It is done on the way, so that a file goes to its
 * target without passing through a database.
 */
final class StreamedSelect implements FileRows {
    private final FileRows file;
    private final List<Column> columns;

    /** For each column, the file's column that it shows, or empty for one that is always NULL. */
    private final List<Optional<String>> sources;

    private StreamedSelect(FileRows file, List<Column> columns, List<Optional<String>> sources) {
        this.file = file;
        this.columns = columns;
        this.sources = sources;
    }

    static Optional<FileRows> of(Select select, FileRows file) {
        if (select.dropsRows()
                || select.grouping() != null
                || select.distinct()
                || !select.ordering().keys().isEmpty()) {
            return Optional.empty();
        }
        List<Optional<String>> sources = new ArrayList<>();
        Set<String> asText = new HashSet<>();
        for (Select.Output output : select.outputs()) {
            Expr value = withoutWidening(output.value());
            if (value instanceof Expr.Cast cast
                    && cast.mode() == Expr.Cast.Mode.EXACT
                    && cast.type().is(Type.Kind.TEXT)
                    && cast.operand() instanceof Expr.ColumnRef cell) {
                asText.add(cell.name());
                value = cell;
            }
            if (value instanceof Expr.ColumnRef column && !sources.contains(Optional.of(column.name()))) {
                sources.add(Optional.of(column.name()));
            } else if (value instanceof Expr.Literal literal && literal.value() == null) {
                sources.add(Optional.empty());
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(new StreamedSelect(file.asText(asText), select.columns(), sources));
    }

    /** A writer takes a decimal of any scale, and itself refuses one that its column cannot hold. */
    private static Expr withoutWidening(Expr value) {
        return value instanceof Expr.Cast cast
                        && cast.type().is(Type.Kind.DECIMAL)
                        && cast.operand().type().isExact()
                        && (cast.mode() == Expr.Cast.Mode.EXACT
                                || (cast.mode() == Expr.Cast.Mode.TOTAL
                                        && cast.operand().type().scale()
                                                <= cast.type().bounded().scale()))
                ? cast.operand()
                : value;
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public List<String> notes() {
        return file.notes();
    }

    @Override
    public FileRows only(List<String> names) {
        List<Integer> kept = names.stream().map(Column.names(columns)::indexOf).toList();
        return new StreamedSelect(
                file,
                kept.stream().map(columns::get).toList(),
                kept.stream().map(sources::get).toList());
    }

    @Override
    public FileRows asText(Set<String> names) {
        Set<String> cells = names.stream()
                .flatMap(name -> sources.get(Column.names(columns).indexOf(name)).stream())
                .collect(Collectors.toSet());
        return new StreamedSelect(
                file.asText(cells),
                columns.stream()
                        .map(column -> names.contains(column.name()) ? new Column(column.name(), Type.TEXT) : column)
                        .toList(),
                sources);
    }

    @Override
    public long writeTo(RowWriter out, Work work) {
        List<String> read = sources.stream().flatMap(Optional::stream).toList();
        FileRows rows = file.only(read);
        boolean asRead = read.size() == columns.size()
                && IntStream.range(0, read.size())
                        .allMatch(i -> rows.columns().get(i).type().kind()
                                == columns.get(i).type().kind());
        return rows.writeTo(asRead ? out : new Filler(out), work);
    }

    /** Adds the NULL columns, and passes integers on as decimals where the column is one. */
    private final class Filler implements RowWriter {
        private final RowWriter out;
        private int next;

        Filler(RowWriter out) {
            this.out = out;
        }

        private RowWriter atNextValue() {
            for (; next < columns.size() && sources.get(next).isEmpty(); next++) {
                out.writeNull();
            }
            next++;
            return out;
        }

        @Override
        public void writeInteger(long value) {
            atNextValue();
            if (columns.get(next - 1).type().is(Type.Kind.DECIMAL)) {
                out.writeDecimal(value, 0);
            } else {
                out.writeInteger(value);
            }
        }

        @Override
        public void endRow() {
            atNextValue().endRow();
            next = 0;
        }

        @Override
        public void writeNull() {
            atNextValue().writeNull();
        }

        @Override
        public void writeBoolean(boolean value) {
            atNextValue().writeBoolean(value);
        }

        @Override
        public void writeDecimal(long unscaled, int scale) {
            atNextValue().writeDecimal(unscaled, scale);
        }

        @Override
        public void writeDecimal(BigDecimal value) {
            atNextValue().writeDecimal(value);
        }

        @Override
        public void writeDouble(double value) {
            atNextValue().writeDouble(value);
        }

        @Override
        public void writeText(String value) {
            atNextValue().writeText(value);
        }

        @Override
        public void writeBytes(byte[] bytes, int offset, int length) {
            atNextValue().writeBytes(bytes, offset, length);
        }

        @Override
        public void writeDate(int epochDay) {
            atNextValue().writeDate(epochDay);
        }

        @Override
        public void writeTime(long microOfDay) {
            atNextValue().writeTime(microOfDay);
        }

        @Override
        public void writeTimestamp(long epochMicros) {
            atNextValue().writeTimestamp(epochMicros);
        }
    }
}
