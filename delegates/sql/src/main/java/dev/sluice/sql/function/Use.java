package dev.sluice.sql.function;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One use of a function, while its meaning is worked out. */
record Use(
        SqlFunction function,
        List<Expr> operands,
        boolean distinct,
        @Nullable Window over,
        Calls calls) {
    Expr operand(int index) {
        return operands.get(index);
    }

    Type type(int index) {
        return operand(index).type();
    }

    List<Type> types() {
        return operands.stream().map(Expr::type).toList();
    }

    Use with(List<Expr> others) {
        return new Use(function, others, distinct, over, calls);
    }

    Use unified() {
        return with(calls.coercions().unify(operands));
    }

    Use comparable() {
        return with(calls.coercions().comparable(operands));
    }

    /** The call as it stands. */
    Expr typed(Type type) {
        return type.is(Type.Kind.NULL) && !function.isAggregate()
                ? Expr.Literal.NULL
                : new Expr.Call(function, operands, distinct, over, type);
    }

    Expr call(String name, Expr... others) {
        return calls.call(name, List.of(others));
    }

    Expr cast(Expr value, Type type) {
        return calls.coercions().cast(value, type);
    }

    /** An operand that has to be known before any row is read. */
    Object constant(int index, String what) {
        if (operand(index) instanceof Expr.Literal literal && literal.value() != null) {
            return literal.value();
        }
        throw SluiceException.invalid(function.name() + " needs a constant or a parameter as its " + what + ".");
    }
}
