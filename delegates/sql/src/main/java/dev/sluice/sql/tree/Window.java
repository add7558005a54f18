package dev.sluice.sql.tree;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows around each row that a window function sees.
 *
 * @param frame null for the standard one: all of the partition, or with an order, up to the row's last peer
 */
public record Window(
        List<Expr> partition,
        List<Select.SortKey> order,
        @Nullable Frame frame) {
    /**
     * @param rows whether the ends count rows; else they are whole groups of peers
     * @param from rows after the current one, so below 0 for those before; null for the partition's start
     * @param to likewise; null for the partition's end
     */
    public record Frame(
            boolean rows, @Nullable Long from, @Nullable Long to) {}

    public List<Expr> expressions() {
        return Stream.concat(partition.stream(), order.stream().map(Select.SortKey::value))
                .toList();
    }
}
