package dev.sluice.sql.function;

import dev.sluice.sql.Type;
import dev.sluice.sql.dialect.Dialect;
import dev.sluice.sql.tree.Expr;
import dev.sluice.sql.tree.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One function or operator: its signature, its spelling on each database, and examples that run as tests.
 *
 * <p>A spelling is a template in which {@code {0}} is the first operand, and {@code {1*}} all from the second on.
 */
public final class SqlFunction {
    /** Gives the template for one call. */
    public interface Spelling {
        String template(Expr.Call call, Dialect dialect);
    }

    /** Types a call whose operands fit the signature. It may answer with another expression of the same meaning. */
    interface Meaning {
        Expr of(Use use);
    }

    /** @param result the value as text, or null for NULL */
    public record Example(String sql, @Nullable String result) {}

    private final List<String> names;
    private final Map<Dialect, Spelling> spellings = new HashMap<>();
    private final List<Example> examples = new ArrayList<>();
    private List<Operand> operands = List.of();
    private int required;
    private boolean repeats;
    private boolean aggregate;
    private boolean windowed;
    private boolean fallible;
    private String summary = "";
    private Precedence precedence = Precedence.ATOM;
    private Meaning meaning = use -> use.typed(use.type(0));
    private Spelling standard;

    private SqlFunction(List<String> names) {
        this.names = names;
        this.standard = (call, dialect) -> names.get(0) + "({0*})";
    }

    /** @param names the main name, then synonyms */
    static SqlFunction named(String... names) {
        return new SqlFunction(List.of(names));
    }

    /** An operator between its two operands. */
    static SqlFunction infix(String symbol, Precedence precedence) {
        return named(symbol).binds(precedence).spelled("{0} " + symbol + " {1}");
    }

    SqlFunction takes(Operand... operands) {
        this.operands = List.of(operands);
        this.required = operands.length;
        return this;
    }

    SqlFunction lastOptional() {
        required--;
        return this;
    }

    SqlFunction lastRepeats() {
        repeats = true;
        return this;
    }

    SqlFunction aggregate() {
        aggregate = true;
        return this;
    }

    /** It can stand before {@code over}; unless it is an aggregate, it has to. Its spelling has {@code {over}}. */
    SqlFunction overWindow() {
        windowed = true;
        return this;
    }

    /** It refuses some values. */
    SqlFunction canFail() {
        fallible = true;
        return this;
    }

    boolean takesWindow() {
        return windowed;
    }

    public boolean mayFail() {
        return fallible;
    }

    SqlFunction binds(Precedence precedence) {
        this.precedence = precedence;
        return this;
    }

    SqlFunction gives(Type type) {
        return means(use -> use.typed(type));
    }

    SqlFunction means(Meaning meaning) {
        this.meaning = meaning;
        return this;
    }

    SqlFunction spelled(String template) {
        return spelled((call, dialect) -> template);
    }

    SqlFunction spelled(Spelling spelling) {
        standard = spelling;
        return this;
    }

    SqlFunction on(Dialect dialect, String template) {
        return on(dialect, (call, ignored) -> template);
    }

    SqlFunction on(Dialect dialect, Spelling spelling) {
        spellings.put(dialect, spelling);
        return this;
    }

    SqlFunction is(String summary) {
        this.summary = summary;
        return this;
    }

    SqlFunction example(String sql, @Nullable String result) {
        examples.add(new Example(sql, result));
        return this;
    }

    public List<String> names() {
        return names;
    }

    public String name() {
        return names.get(0);
    }

    public String summary() {
        return summary;
    }

    public List<Example> examples() {
        return examples;
    }

    public boolean isAggregate() {
        return aggregate;
    }

    public Precedence precedence() {
        return precedence;
    }

    public String template(Expr.Call call, Dialect dialect) {
        return spellings.getOrDefault(dialect, standard).template(call, dialect);
    }

    /** Such as {@code (text, integer[, integer])}. */
    public String operandList() {
        StringBuilder list = new StringBuilder();
        for (int i = 0; i < operands.size(); i++) {
            String operand = (i == 0 ? "" : ", ") + operands.get(i);
            list.append(i < required ? operand : "[" + operand + "]");
        }
        return "(" + list + (repeats ? ", ...)" : ")");
    }

    boolean accepts(List<Expr> values) {
        return values.size() >= required
                && (repeats || values.size() <= operands.size())
                && IntStream.range(0, values.size()).allMatch(i -> operand(i).accepts(values.get(i)));
    }

    Expr apply(List<Expr> values, boolean distinct, @Nullable Window over, Calls calls) {
        List<Expr> coerced = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            coerced.add(operand(i).coerce(values.get(i), calls.coercions()));
        }
        return meaning.of(new Use(this, coerced, distinct, over, calls));
    }

    private Operand operand(int index) {
        return operands.get(Math.min(index, operands.size() - 1));
    }
}
