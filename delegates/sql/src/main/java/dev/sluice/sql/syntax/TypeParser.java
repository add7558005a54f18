package dev.sluice.sql.syntax;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a type's name, with the synonyms that databases have taught people. */
final class TypeParser {
    private static final Map<String, Type> TYPES = new LinkedHashMap<>();

    static {
        name(Type.TEXT, "text", "varchar", "nvarchar", "char", "character", "string");
        name(Type.INTEGER, "integer", "int", "bigint", "smallint", "int2", "int4", "int8", "long");
        name(Type.UNBOUNDED_DECIMAL, "decimal", "numeric", "number");
        name(Type.DOUBLE, "double", "float", "real", "float4", "float8");
        name(Type.BOOLEAN, "boolean", "bool");
        name(Type.DATE, "date");
        name(Type.TIME, "time");
        name(Type.TIMESTAMP, "timestamp", "datetime");
        name(Type.TIMESTAMPTZ, "timestamptz");
        name(Type.UUID, "uuid");
        name(Type.JSON, "json");
        name(Type.BINARY, "binary", "bytea", "blob");
    }

    private TypeParser() {}

    private static void name(Type type, String... names) {
        for (String name : names) {
            TYPES.put(name, type);
        }
    }

    static Type type(Tokens tokens) {
        int at = tokens.peek().at();
        String name = tokens.anyName("a type");
        Type type = TYPES.get(Names.fold(name));
        if (type == null) {
            throw SluiceException.invalid(
                            "no type " + Names.quoted(name) + "." + Names.suggest(name, mainNames(), "types"))
                    .at(at);
        }
        if (type.is(Type.Kind.DECIMAL) && tokens.peek().is("(")) {
            List<Long> digits = tokens.bracketed(() -> tokens.list(tokens::wholeNumber));
            try {
                return Type.decimal(small(digits.get(0)), digits.size() > 1 ? small(digits.get(1)) : 0);
            } catch (SluiceException e) {
                throw e.at(at);
            }
        } else if (type.is(Type.Kind.TEXT)) {
            tokens.take("varying");
            if (tokens.peek().is("(")) {
                // The length is ignored: a cast never cuts text.
                tokens.bracketed(tokens::wholeNumber);
            }
        } else if (type.is(Type.Kind.DOUBLE)) {
            tokens.take("precision");
        } else if (type.is(Type.Kind.TIMESTAMP) && !tokens.take("without", "time", "zone")) {
            return tokens.take("with", "time", "zone") ? Type.TIMESTAMPTZ : type;
        }
        return type;
    }

    private static int small(long number) {
        return (int) Math.min(number, Integer.MAX_VALUE);
    }

    private static List<String> mainNames() {
        return TYPES.values().stream().distinct().map(Type::toString).toList();
    }
}
