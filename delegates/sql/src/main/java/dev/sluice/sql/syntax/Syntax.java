package dev.sluice.sql.syntax;

import dev.sluice.sql.Type;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as written. Each part knows where it starts in the text. */
public sealed interface Syntax {
    int at();

    record Name(int at, @Nullable String table, String name) implements Syntax {}

    record Constant(int at, @Nullable Object value) implements Syntax {}

    /** A function or an operator, by its name in lower case. */
    record Apply(int at, String function, List<Syntax> arguments, boolean distinct) implements Syntax {
        static Apply of(int at, String function, Syntax... arguments) {
            return new Apply(at, function, List.of(arguments), false);
        }
    }

    record Windowed(Apply call, List<Syntax> partition, List<QuerySyntax.Sort> order, Window.@Nullable Frame frame)
            implements Syntax {
        @Override
        public int at() {
            return call.at();
        }
    }

    /** @param left what {@code in} looks for */
    record Nested(int at, Expr.Subquery.Kind kind, @Nullable Syntax left, QuerySyntax query) implements Syntax {}

    record Convert(int at, Syntax operand, Type type, boolean lenient) implements Syntax {}

    record Choice(int at, List<Arm> arms, @Nullable Syntax otherwise) implements Syntax {}

    record Arm(Syntax condition, Syntax result) {}

    /** One entry of a select list. */
    sealed interface Item {}

    record Computed(Syntax value, @Nullable String alias) implements Item {}

    record Star(int at, @Nullable String table, List<Name> except) implements Item {}
}
