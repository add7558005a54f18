package dev.sluice.sql.syntax;

import dev.sluice.sql.Names;
import dev.sluice.sql.TextForms;
import dev.sluice.sql.Type;
import dev.sluice.sql.syntax.Syntax.Apply;
import dev.sluice.sql.syntax.Syntax.Constant;
import dev.sluice.sql.tree.Expr;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses expressions and select lists. From loosest to tightest: or, and, not, comparisons, ||, + -, * / %. */
final class ExpressionParser {
    private static final Map<String, String> COMPARISONS =
            Map.of("=", "=", "==", "=", "<>", "<>", "!=", "<>", "<", "<", "<=", "<=", ">", ">", ">=", ">=");
    private static final Map<String, Integer> ARITHMETIC = Map.of("||", 1, "+", 2, "-", 2, "*", 3, "/", 3, "%", 3);
    private static final Set<String> TYPED_CONSTANTS = Set.of("date", "time", "timestamp", "timestamptz");
    private static final Set<String> TAKE_A_UNIT = Set.of("date_trunc", "datediff", "dateadd", "extract");

    private final Tokens tokens;

    ExpressionParser(Tokens tokens) {
        this.tokens = tokens;
    }

    Syntax.Item item() {
        int at = tokens.peek().at();
        String table = null;
        if (tokens.peek(1).is(".") && tokens.peek(2).is("*")) {
            table = tokens.anyName("a table");
            tokens.expect(".");
        }
        if (!tokens.take("*")) {
            return new Syntax.Computed(expression(), tokens.alias());
        }
        boolean except = tokens.peek(1).is("(")
                && !tokens.peek(2).is("select")
                && (tokens.take("except") || tokens.take("exclude"));
        return new Syntax.Star(at, table, except ? tokens.bracketed(() -> tokens.list(this::name)) : List.of());
    }

    List<QuerySyntax.Sort> orderBy() {
        return tokens.take("order", "by") ? tokens.list(this::sort) : List.of();
    }

    QuerySyntax.Sort sort() {
        Syntax value = expression();
        boolean descending = !tokens.take("asc") && tokens.take("desc");
        boolean nullsFirst = !tokens.take("nulls", "last") && tokens.take("nulls", "first");
        return new QuerySyntax.Sort(value, descending, nullsFirst);
    }

    private boolean atSubquery() {
        return tokens.peek().is("(")
                && (tokens.peek(1).is("select") || tokens.peek(1).is("with"));
    }

    private Syntax subquery(int at, Expr.Subquery.Kind kind, @Nullable Syntax left) {
        return new Syntax.Nested(at, kind, left, tokens.bracketed(new QueryParser(tokens)::query));
    }

    Syntax expression() {
        return chain("or", () -> chain("and", this::negation));
    }

    /** One node for the whole chain, so that a thousand alternatives are not a thousand levels. */
    private Syntax chain(String operator, Supplier<Syntax> operand) {
        List<Syntax> operands = new ArrayList<>();
        do {
            operands.add(operand.get());
        } while (tokens.take(operator));
        return operands.size() == 1
                ? operands.get(0)
                : new Apply(operands.get(0).at(), operator, operands, false);
    }

    private Syntax negation() {
        int at = tokens.peek().at();
        return tokens.take("not") ? Apply.of(at, "not", tokens.nested(this::negation)) : comparison();
    }

    private Syntax comparison() {
        Syntax left = arithmetic(1);
        int at = tokens.peek().at();
        String operator = symbolIn(COMPARISONS);
        if (operator != null) {
            tokens.next();
            return Apply.of(at, operator, left, arithmetic(1));
        }
        boolean is = tokens.take("is");
        boolean negated = tokens.take("not");
        Syntax test = is ? identity(at, left) : membership(at, left);
        if (test == null && negated) {
            throw tokens.unexpected("\"in\", \"like\" or \"between\"");
        }
        return test == null ? left : negated ? Apply.of(at, "not", test) : test;
    }

    private Syntax identity(int at, Syntax left) {
        if (tokens.take("null")) {
            return Apply.of(at, "is null", left);
        } else if (tokens.take("distinct", "from")) {
            return Apply.of(at, "is distinct from", left, arithmetic(1));
        } else if (tokens.peek().is("true") || tokens.peek().is("false")) {
            return Apply.of(at, "coalesce", Apply.of(at, "=", left, primary()), new Constant(at, false));
        }
        throw tokens.unexpected("\"null\", \"true\", \"false\" or \"distinct from\"");
    }

    private @Nullable Syntax membership(int at, Syntax left) {
        List<Syntax> arguments = new ArrayList<>(List.of(left));
        String operator = Names.fold(tokens.peek().text());
        if (tokens.take("between")) {
            Syntax low = arithmetic(1);
            tokens.expect("and");
            return Apply.of(at, "and", Apply.of(at, ">=", left, low), Apply.of(at, "<=", left, arithmetic(1)));
        } else if (tokens.take("in")) {
            if (atSubquery()) {
                return subquery(at, Expr.Subquery.Kind.IN, left);
            }
            arguments.addAll(tokens.bracketed(() -> tokens.list(this::expression)));
        } else if (tokens.take("like") || tokens.take("ilike")) {
            arguments.add(arithmetic(1));
            if (tokens.take("escape")) {
                arguments.add(primary());
            }
        } else {
            return null;
        }
        return new Apply(at, operator, arguments, false);
    }

    private Syntax arithmetic(int loosest) {
        Syntax first = signed();
        return symbolIn(ARITHMETIC) == null ? first : tokens.chain(() -> operations(first, loosest));
    }

    private Syntax operations(Syntax first, int loosest) {
        Syntax left = first;
        for (Integer level; (level = symbolIn(ARITHMETIC)) != null && level >= loosest; ) {
            Token operator = tokens.next();
            tokens.link();
            left = level == 2 && tokens.peek().is("interval") && tokens.peek(1).value() != null
                    ? shifted(left, operator)
                    : Apply.of(operator.at(), operator.text(), left, arithmetic(level + 1));
        }
        return left;
    }

    /** Reads {@code interval '3' day} and {@code interval '3 days'}. */
    private Syntax shifted(Syntax moment, Token sign) {
        tokens.expect("interval");
        Token amount = tokens.next();
        String[] words = String.valueOf(amount.value()).strip().split(" +", 2);
        String unit = words.length > 1 ? words[1] : tokens.anyName("a unit such as day");
        Syntax count = new Syntax.Convert(amount.at(), new Constant(amount.at(), words[0]), Type.INTEGER, false);
        return Apply.of(
                sign.at(),
                "dateadd",
                new Constant(amount.at(), unit),
                sign.is("-") ? Apply.of(sign.at(), "-", count) : count,
                moment);
    }

    private <T> @Nullable T symbolIn(Map<String, T> symbols) {
        return tokens.peek().kind() == Token.Kind.SYMBOL
                ? symbols.get(tokens.peek().text())
                : null;
    }

    private Syntax signed() {
        int at = tokens.peek().at();
        if (tokens.take("-")) {
            return Apply.of(at, "-", tokens.nested(this::signed));
        }
        tokens.take("+");
        return castsOf(primary());
    }

    private Syntax castsOf(Syntax operand) {
        return tokens.take("::")
                ? tokens.nested(
                        () -> castsOf(new Syntax.Convert(operand.at(), operand, TypeParser.type(tokens), false)))
                : operand;
    }

    private Syntax primary() {
        Token token = tokens.peek();
        int at = token.at();
        String word = token.kind() == Token.Kind.WORD ? Names.fold(token.text()) : "";
        if (token.kind() == Token.Kind.CONSTANT) {
            return new Constant(at, tokens.next().value());
        } else if (token.is("(")) {
            return atSubquery() ? subquery(at, Expr.Subquery.Kind.SCALAR, null) : tokens.bracketed(this::expression);
        } else if (tokens.peek(1).is("(") && tokens.take("exists")) {
            return subquery(at, Expr.Subquery.Kind.EXISTS, null);
        } else if (tokens.take("null")) {
            return new Constant(at, null);
        } else if (tokens.take("true") || tokens.take("false")) {
            return new Constant(at, token.is("true"));
        } else if (tokens.take("current_date") || tokens.take("current_timestamp")) {
            return Apply.of(at, word);
        } else if (tokens.take("case")) {
            return tokens.nested(() -> choice(at));
        } else if (word.equals("decimal")
                && tokens.peek(1).value() instanceof String digits
                && digits.matches(TextForms.NUMBER)) {
            tokens.next();
            return new Constant(tokens.next().at(), new BigDecimal(digits.strip()));
        } else if (TYPED_CONSTANTS.contains(word) && tokens.peek(1).value() != null) {
            Type type = TypeParser.type(tokens);
            return new Syntax.Convert(at, primary(), type, false);
        } else if (!word.isEmpty() && tokens.peek(1).is("(")) {
            tokens.next();
            Syntax call = filtered(tokens.bracketed(() -> call(at, word)));
            return (call instanceof Apply apply && tokens.peek(1).is("(") && tokens.take("over"))
                    ? tokens.bracketed(() -> WindowParser.over(apply, tokens))
                    : call;
        } else if (tokens.atName()) {
            return name();
        }
        throw tokens.unexpected("a column, a value or a function");
    }

    private Syntax.Name name() {
        int at = tokens.peek().at();
        String first = tokens.anyName("a column");
        return tokens.take(".")
                ? new Syntax.Name(at, first, tokens.anyName("a column"))
                : new Syntax.Name(at, null, first);
    }

    private Syntax choice(int at) {
        Syntax subject = tokens.peek().is("when") ? null : expression();
        List<Syntax.Arm> arms = new ArrayList<>();
        tokens.expect("when");
        do {
            Syntax test = expression();
            tokens.expect("then");
            arms.add(new Syntax.Arm(subject == null ? test : Apply.of(test.at(), "=", subject, test), expression()));
        } while (tokens.take("when"));
        Syntax otherwise = tokens.take("else") ? expression() : null;
        tokens.expect("end");
        return new Syntax.Choice(at, arms, otherwise);
    }

    /** What stands between a call's brackets, with the keywords that standard SQL puts there. */
    private Syntax call(int at, String function) {
        if (function.equals("cast") || function.equals("try_cast")) {
            Syntax operand = expression();
            tokens.expect("as");
            return new Syntax.Convert(at, operand, TypeParser.type(tokens), function.equals("try_cast"));
        } else if (function.equals("position")) {
            Syntax part = arithmetic(1);
            tokens.expect("in");
            return Apply.of(at, "strpos", expression(), part);
        } else if (tokens.peek().is(")") || (function.equals("count") && tokens.take("*"))) {
            return Apply.of(at, function);
        }
        boolean distinct = tokens.take("distinct");
        boolean bareUnit = TAKE_A_UNIT.contains(function) && tokens.peek().kind() == Token.Kind.WORD;
        List<Syntax> arguments = new ArrayList<>();
        arguments.add(bareUnit ? new Constant(tokens.peek().at(), tokens.next().text()) : expression());
        boolean keywords = function.equals("substring") || function.equals("extract");
        while (tokens.take(",") || (keywords && (tokens.take("from") || tokens.take("for")))) {
            arguments.add(expression());
        }
        if (function.equals("string_agg") && tokens.take("order", "by")) {
            // The key and its direction travel as two more arguments.
            QuerySyntax.Sort key = sort();
            if (key.nullsFirst() || tokens.peek().is(",")) {
                throw tokens.error("string_agg is ordered by one key, with NULL last.");
            }
            arguments.addAll(List.of(key.value(), new Constant(at, key.descending())));
        }
        return new Apply(at, function, arguments, distinct);
    }

    /** An aggregate skips NULL, so {@code filter (where ...)} is a case around its argument. */
    private Syntax filtered(Syntax call) {

        if (!(call instanceof Apply apply) || !tokens.take("filter", "(", "where")) {
            return call;
        }
        Syntax condition = tokens.nested(this::expression);
        tokens.expect(")");
        List<Syntax> arguments =
                new ArrayList<>(apply.arguments().isEmpty() ? List.of(new Constant(call.at(), 1L)) : apply.arguments());
        arguments.set(0, new Syntax.Choice(call.at(), List.of(new Syntax.Arm(condition, arguments.get(0))), null));
        return new Apply(call.at(), apply.function(), arguments, apply.distinct());
    }
}
