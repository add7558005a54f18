package dev.sluice.connectors.file.cell;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What has been seen in one column so far. */
public final class ColumnProfile {
    /** With this many texts, and most cells text, no later cell can change the type or merit a note. */
    private static final int PLAINLY_TEXT = 500;

    private static final class Tally {
        final Sample first;
        long count;

        Tally(Sample first) {
            this.first = first;
        }
    }

    final NumberEvidence numbers = new NumberEvidence();
    final DateEvidence dates = new DateEvidence();

    @Nullable
    Sample broken;

    @Nullable
    Sample padded;

    private final Map<Shape, Tally> tallies = new EnumMap<>(Shape.class);
    private final Shape.Finder shapes;
    private long filled;
    private boolean plainlyText;

    public ColumnProfile(Shape.Finder shapes) {
        this.shapes = shapes;
    }

    public void add(Row row, int index) {
        if (plainlyText) {
            if (shapes.cell.moveTo(row, index)) {
                addText(row, index);
            }
            return;
        }
        Shape shape = shapes.of(row, index);
        if (shape == Shape.BLANK) {
            return;
        }
        Tally tally = tallies.get(shape);
        if (tally == null) {
            tally = new Tally(Sample.of(row, index));
            tallies.put(shape, tally);
        }
        tally.count++;
        filled++;
        if (shape == Shape.NUMBER) {
            numbers.add(shapes.number, row, index);
        } else if (shape == Shape.DATE) {
            dates.add(shapes.date, row, index);
        } else if (shape == Shape.TEXT) {
            addText(row, index);
            plainlyText = tally.count > PLAINLY_TEXT && tally.count * 2 > filled;
        }
    }

    private void addText(Row row, int index) {
        if (broken == null && shapes.cell.kind == Row.Kind.BROKEN) {
            broken = Sample.of(row, index);
        }
        if (padded == null && shapes.cell.length() < row.to(index) - row.from(index)) {
            padded = Sample.of(row, index);
        }
    }

    public boolean isEmpty() {
        return filled == 0;
    }

    /** The first value and its row, as a note shows them. */
    public String firstValue() {
        return String.valueOf(firstOtherThan(Shape.BLANK));
    }

    /** The shape that all filled cells share, else TEXT. */
    Shape shape() {
        return tallies.size() > 1
                ? Shape.TEXT
                : tallies.keySet().stream().findAny().orElse(Shape.BLANK);
    }

    /** The shape of at least half of the filled cells, else TEXT. */
    Shape usualShape() {
        return tallies.entrySet().stream()
                .filter(entry -> entry.getValue().count * 2 >= filled)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(Shape.TEXT);
    }

    /** The first filled cell that has another shape. */
    @Nullable
    Sample firstOtherThan(Shape shape) {
        return tallies.entrySet().stream()
                .filter(entry -> entry.getKey() != shape)
                .map(entry -> entry.getValue().first)
                .min(Comparator.comparingLong(Sample::row))
                .orElse(null);
    }
}
