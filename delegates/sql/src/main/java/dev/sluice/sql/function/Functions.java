package dev.sluice.sql.function;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The function table. */
public final class Functions {
    private static final Map<String, List<SqlFunction>> GROUPS = new LinkedHashMap<>();
    private static final Map<String, List<SqlFunction>> BY_NAME = new TreeMap<>();

    static {
        GROUPS.put("Conditions", LogicFunctions.all());
        GROUPS.put("Numbers", NumberFunctions.all());
        GROUPS.put("Text", TextFunctions.all());
        GROUPS.put("Dates and times", DateFunctions.all());
        GROUPS.put("Reading and writing formats", FormatFunctions.all());
        GROUPS.put("Patterns, hashes and JSON", PatternFunctions.all());
        GROUPS.put("Aggregates", AggregateFunctions.all());
        GROUPS.put("Windows", WindowFunctions.all());
        for (List<SqlFunction> group : GROUPS.values()) {
            for (SqlFunction function : group) {
                function.names()
                        .forEach(name -> BY_NAME.computeIfAbsent(name, key -> new ArrayList<>())
                                .add(function));
            }
        }
    }

    private static final List<SqlFunction> INTERNAL = FormatFunctions.internal();

    private Functions() {}

    static SqlFunction internal(String name) {
        return Names.find(INTERNAL, SqlFunction::name, name).orElseThrow();
    }

    /** Every function, under the headings of the reference page. */
    public static Map<String, List<SqlFunction>> groups() {
        return Collections.unmodifiableMap(GROUPS);
    }

    /** The overloads of a name, in the order in which they are tried. */
    static List<SqlFunction> named(String name) {
        List<SqlFunction> overloads = BY_NAME.get(name);
        if (overloads == null) {
            String suggestion = Names.suggest(name, BY_NAME.keySet(), "functions");
            throw SluiceException.invalid("no function " + Names.quoted(name) + " in portable SQL."
                    + (suggestion.endsWith("?")
                            ? suggestion
                            : " A source's query can use the database's own functions."));
        }
        return overloads;
    }
}
