package dev.sluice.sql.syntax;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.tree.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses what stands in the brackets of {@code over}. */
final class WindowParser {
    private static final long FARTHEST = Integer.MAX_VALUE;

    private WindowParser() {}

    static Syntax.Windowed over(Syntax.Apply call, Tokens tokens) {
        ExpressionParser expressions = new ExpressionParser(tokens);
        List<Syntax> partition = tokens.take("partition", "by") ? tokens.list(expressions::expression) : List.of();
        List<QuerySyntax.Sort> order = expressions.orderBy();
        boolean rows = tokens.take("rows");
        return new Syntax.Windowed(call, partition, order, (rows || tokens.take("range")) ? frame(rows, tokens) : null);
    }

    private static Window.Frame frame(boolean rows, Tokens tokens) {
        int at = tokens.peek().at();
        boolean between = tokens.take("between");
        Long from = end("preceding", rows, tokens);
        Long to = 0L;
        if (between) {
            tokens.expect("and");
            to = end("following", rows, tokens);
        }
        if (from != null && to != null && from > to) {
            throw SluiceException.invalid("this frame ends before it starts. Swap its ends.")
                    .at(at);
        }
        return new Window.Frame(rows, from, to);
    }

    private static @Nullable Long end(String unboundedSide, boolean rows, Tokens tokens) {
        if (tokens.take("unbounded")) {
            tokens.expect(unboundedSide);
            return null;
        } else if (tokens.take("current", "row")) {
            return 0L;
        } else if (!rows) {
            throw tokens.error("a range frame takes no distance, since not every database can measure one. Use rows.");
        }
        long distance = Math.min(tokens.wholeNumber(), FARTHEST - 1);
        if (tokens.take("preceding")) {
            return -distance;
        }
        tokens.expect("following");
        return distance;
    }
}
