package dev.sluice.sql.syntax;

import dev.sluice.sql.Names;
import dev.sluice.sql.Parameters;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.TableName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A parser's place in the tokens. */
final class Tokens {
    private static final int MOST_LEVELS = 100;

    /** Each operator of {@code a + b + c} makes the tree one deeper, though nothing looks nested. */
    private static final int MOST_CHAINED = 300;

    private static final Set<String> RESERVED = Set.of(
            "and",
            "as",
            "between",
            "case",
            "cross",
            "distinct",
            "else",
            "end",
            "except",
            "from",
            "full",
            "group",
            "having",
            "ilike",
            "in",
            "inner",
            "intersect",
            "is",
            "join",
            "left",
            "like",
            "limit",
            "not",
            "offset",
            "on",
            "or",
            "order",
            "right",
            "select",
            "then",
            "union",
            "using",
            "when",
            "where",
            "with");

    private final List<Token> tokens;
    private final List<String> ctes = new ArrayList<>();
    private final Set<TableName> tables = new LinkedHashSet<>();
    private int next;
    private int levels;
    private int chained;

    Tokens(String sql, Parameters parameters) {
        this.tokens = Lexer.tokens(sql, parameters);
    }

    /** The folded names of the CTEs in sight. */
    List<String> ctes() {
        return ctes;
    }

    /** The tables that have been named so far, CTEs aside. */
    Set<TableName> tables() {
        return tables;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(next + ahead, tokens.size() - 1));
    }

    Token next() {
        Token token = peek();
        next++;
        return token;
    }

    boolean atEnd() {
        return peek().kind() == Token.Kind.END;
    }

    /** Takes these keywords or symbols if they all come next. */
    boolean take(String... spellings) {
        for (int i = 0; i < spellings.length; i++) {
            if (!peek(i).is(spellings[i])) {
                return false;
            }
        }
        next += spellings.length;
        return true;
    }

    void expect(String spelling) {
        if (!take(spelling)) {
            throw unexpected("\"" + spelling + "\"");
        }
    }

    boolean atName() {
        Token token = peek();
        return token.kind() == Token.Kind.QUOTED_NAME
                || (token.kind() == Token.Kind.WORD && !RESERVED.contains(Names.fold(token.text())));
    }

    /** A name where no keyword can stand, so that a keyword is a name too. */
    String anyName(String wanted) {
        if (peek().kind() != Token.Kind.WORD && peek().kind() != Token.Kind.QUOTED_NAME) {
            throw unexpected(wanted);
        }
        return next().text();
    }

    /** A name after {@code as}, or alone. */
    @Nullable
    String alias() {
        return take("as") || atName() ? anyName("a name") : null;
    }

    long wholeNumber() {
        if (!(peek().value() instanceof Long number) || number < 0) {
            throw unexpected("a whole number");
        }
        next++;
        return number;
    }

    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (take(","));
        return items;
    }

    <T> T bracketed(Supplier<T> content) {
        expect("(");
        T result = nested(content);
        expect(")");
        return result;
    }

    /** Parses one level deeper. */
    <T> T nested(Supplier<T> content) {
        if (++levels > MOST_LEVELS) {
            throw error("this is nested more than " + MOST_LEVELS + " levels deep. Split it over several steps.");
        }
        T result = chain(content);
        levels--;
        return result;
    }

    /** Parses operators in a row, each of which calls {@link #link}. */
    <T> T chain(Supplier<T> content) {
        int before = chained;
        T result = content.get();
        chained = before;
        return result;
    }

    void link() {
        if (++chained > MOST_CHAINED) {
            throw error(
                    "more than " + MOST_CHAINED + " operators follow each other here. Split them over several steps.");
        }
    }

    SluiceException unexpected(String wanted) {
        Token token = peek();
        String found = atEnd()
                ? "the text ends"
                : "found " + (token.kind() == Token.Kind.CONSTANT ? token.text() : Names.quoted(token.text()));
        boolean afterWord = next > 0 && tokens.get(next - 1).kind() == Token.Kind.WORD;
        String hint = token.kind() != Token.Kind.WORD
                ? ""
                : !atName()
                        ? " A name that is also a keyword needs double quotes."
                        : afterWord ? " A name with spaces needs double quotes." : "";
        return error("expected " + wanted + ", but " + found + "." + hint);
    }

    SluiceException error(String message) {
        return SluiceException.invalid(message).at(peek().at());
    }
}
