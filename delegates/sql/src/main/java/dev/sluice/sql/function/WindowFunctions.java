package dev.sluice.sql.function;

import static dev.sluice.sql.dialect.Dialects.CLICKHOUSE;
import static dev.sluice.sql.dialect.Dialects.POSTGRESQL;
import static dev.sluice.sql.function.Operand.ANY;
import static dev.sluice.sql.function.Operand.INTEGER;
import static dev.sluice.sql.function.SqlFunction.named;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.tree.Expr;
import java.util.List;

/** Functions that need {@code over}. */
final class WindowFunctions {
    private WindowFunctions() {}

    static List<SqlFunction> all() {
        return List.of(
                position("row_number")
                        .is("The row's number in its partition, from 1.")
                        .example("row_number() over ()", "1"),
                position("rank")
                        .is("One more than the rows before its peers.")
                        .example("rank() over (order by 1)", "1"),
                position("dense_rank").is("The same, with no gaps.").example("dense_rank() over (order by 1)", "1"),
                named("ntile")
                        .overWindow()
                        .takes(INTEGER)
                        .means(use -> counting(use, 0, 1).typed(Type.INTEGER))
                        .spelled("ntile({0}){over}")
                        .on(CLICKHOUSE, "toInt64(ntile({0}){over})")
                        .is("Which of so many equal parts the row is in.")
                        .example("ntile(4) over (order by 1)", "1"),
                neighbour("lag")
                        .is("The value so many rows before, by default 1, or else the third operand.")
                        .example("lag(5) over ()", null),
                neighbour("lead").is("The same, after.").example("lead(5, 1, 7) over ()", "7"),
                edge("first_value")
                        .is("The value in the frame's first row, NULL too.")
                        .example("first_value('a') over ()", "a"),
                edge("last_value").is("The value in the frame's last row.").example("last_value(1.5) over ()", "1.5"));
    }

    private static SqlFunction position(String name) {
        return named(name)
                .overWindow()
                .gives(Type.INTEGER)
                .spelled(name + "(){over}")
                .on(CLICKHOUSE, "toInt64(" + name + "(){over})");
    }

    private static SqlFunction neighbour(String name) {
        return named(name)
                .overWindow()
                .takes(ANY, INTEGER, ANY)
                .lastOptional()
                .lastOptional()
                .means(use -> {
                    List<Expr> given = use.operands();
                    List<Expr> values = use.calls()
                            .coercions()
                            .unify(List.of(given.get(0), given.size() > 2 ? given.get(2) : Expr.Literal.NULL));
                    Use full = use.with(List.of(
                            values.get(0), given.size() > 1 ? given.get(1) : Expr.Literal.of(1L), values.get(1)));
                    return counting(full, 1, 0).typed(full.type(0));
                })
                .spelled(name + "({0*}){over}")
                .on(
                        CLICKHOUSE,
                        (call, dialect) -> name + "(" + dialect.cast("{0}", call.type()) + ", {1}, "
                                + dialect.cast("{2}", call.type()) + "){over}")
                .on(POSTGRESQL, (call, dialect) -> name + "(" + typed(call, dialect) + ", {1}, {2}){over}");
    }

    private static SqlFunction edge(String name) {
        return named(name)
                .overWindow()
                .takes(ANY)
                .spelled((call, dialect) -> name + "(" + typed(call, dialect) + "){over}")
                .on(CLICKHOUSE, name + "(toNullable({0})) respect nulls{over}");
    }

    /** PostgreSQL gives a bare constant no type of its own. */
    private static String typed(Expr.Call call, Dialect dialect) {
        return call.operand(0) instanceof Expr.Literal ? dialect.cast("{0}", call.type()) : "{0}";
    }

    private static Use counting(Use use, int index, long least) {
        long count = (Long) use.constant(index, "count");
        if (count < least || count > Integer.MAX_VALUE) {
            throw SluiceException.invalid(
                    use.function().name() + " takes a count from " + least + " up, not " + count + ".");
        }
        return use;
    }
}
