package dev.sluice.sql.function;

import static dev.sluice.sql.dialect.Dialects.CLICKHOUSE;
import static dev.sluice.sql.dialect.Dialects.DUCKDB;
import static dev.sluice.sql.dialect.Dialects.POSTGRESQL;
import static dev.sluice.sql.function.Operand.DATE;
import static dev.sluice.sql.function.Operand.INTEGER;
import static dev.sluice.sql.function.Operand.MOMENT;
import static dev.sluice.sql.function.Operand.UNIT;
import static dev.sluice.sql.function.SqlFunction.named;
import static java.util.Objects.requireNonNull;

import dev.sluice.sql.Names;
import dev.sluice.sql.SluiceException;
import dev.sluice.sql.Type;
import dev.sluice.sql.tree.Expr;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/** Dates and times, on the wall clock of the project's zone. */
final class DateFunctions {
    private static final List<String> UNITS =
            List.of("year", "quarter", "month", "week", "day", "hour", "minute", "second");
    private static final Map<String, Integer> MONTHS_IN = Map.of("year", 12, "quarter", 3, "month", 1);
    private static final Map<String, Integer> SECONDS_IN =
            Map.of("week", 604_800, "day", 86_400, "hour", 3600, "minute", 60, "second", 1);

    private DateFunctions() {}

    static List<SqlFunction> all() {
        return List.of(
                named("current_timestamp", "now")
                        .means(use -> Expr.Literal.of(use.calls().now()))
                        .is("When the run started.")
                        .example("now() > timestamp '2020-01-01 00:00'", "true"),
                named("current_date", "today")
                        .means(use -> use.cast(use.call("now"), Type.DATE))
                        .is("The day on which the run started.")
                        .example("current_date = cast(now() as date)", "true"),
                part("year", "toYear").example("year(date '1950-06-15')", "1950"),
                part("quarter", "toQuarter").example("quarter(date '2024-04-01')", "2"),
                part("month", "toMonth").example("month(date '2024-04-01')", "4"),
                part("week", "toISOWeek").is("The ISO week.").example("week(date '2027-01-02')", "53"),
                part("day", "toDayOfMonth").example("day(date '2024-02-29')", "29"),
                part("hour", "toHour").example("hour(timestamp '2024-03-31 02:30')", "2"),
                part("minute", "toMinute").example("minute(date '2024-03-31')", "0"),
                part("second", "toSecond").example("second(timestamp '2024-03-31 02:30:05.678')", "5"),
                named("dayofweek", "isodow")
                        .takes(MOMENT)
                        .gives(Type.INTEGER)
                        .spelled("cast(date_part('isodow', {0}) as integer)")
                        .on(CLICKHOUSE, "toDayOfWeek({0})")
                        .is("1 for Monday to 7 for Sunday.")
                        .example("extract(isodow from date '2024-03-31')", "7"),
                named("dayofyear", "doy")
                        .takes(MOMENT)
                        .gives(Type.INTEGER)
                        .spelled("cast(date_part('doy', {0}) as integer)")
                        .on(CLICKHOUSE, "toDayOfYear({0})")
                        .is("The day's number in its year.")
                        .example("dayofyear(date '2024-12-31')", "366"),
                named("date")
                        .takes(MOMENT)
                        .means(use -> use.cast(use.operand(0), Type.DATE))
                        .is("Its day.")
                        .example("date(timestamp '2024-02-10 23:59')", "2024-02-10"),
                named("last_day")
                        .takes(MOMENT)
                        .means(DateFunctions::lastDay)
                        .is("The last day of its month.")
                        .example("last_day(date '2024-02-10')", "2024-02-29"),
                named("extract", "date_part")
                        .takes(UNIT, MOMENT)
                        .means(DateFunctions::extracted)
                        .is("One of the parts above.")
                        .example("extract(month from date '2024-04-01')", "4"),
                named("date_trunc")
                        .takes(UNIT, MOMENT)
                        .means(use -> withUnit(use).typed(use.type(1)))
                        .spelled((call, dialect) -> dialect.cast(
                                "date_trunc({0}, " + dialect.casts().timestamp("{1}", call.type()) + ")", call.type()))
                        .is("The start of the year, quarter, month, week (Monday), day, hour, minute or second.")
                        .example("date_trunc('month', date '1950-06-15')", "1950-06-01")
                        .example("date_trunc('week', timestamp '2024-03-31 02:30')", "2024-03-25T00:00:00"),
                named("datediff")
                        .takes(UNIT, MOMENT, MOMENT)
                        .means(DateFunctions::difference)
                        .on(
                                DUCKDB,
                                (call, dialect) ->
                                        "(datediff('second', {1}, {2}) // " + SECONDS_IN.get(unit(call)) + ")")
                        .on(
                                POSTGRESQL,
                                (call, dialect) -> "(cast(extract(epoch from {2} - {1}) as bigint) / "
                                        + SECONDS_IN.get(unit(call)) + ")")
                        .on(
                                CLICKHOUSE,
                                (call, dialect) ->
                                        "intDiv(dateDiff('second', {1}, {2}), " + SECONDS_IN.get(unit(call)) + ")")
                        .is("The boundaries of the unit between the first and the second.")
                        .example("datediff('month', date '2024-01-31', date '2024-02-01')", "1")
                        .example("datediff('week', date '2024-03-30', date '2024-04-01')", "1")
                        .example("datediff('day', timestamp '1960-01-02 00:01', timestamp '1960-01-01 23:59')", "-1"),
                named("dateadd")
                        .takes(UNIT, INTEGER, MOMENT)
                        .means(DateFunctions::shifted)
                        .spelled((call, dialect) ->
                                dialect.cast("{2} + {1} * interval '1 " + unit(call) + "'", call.type()))
                        .on(CLICKHOUSE, (call, dialect) -> "dateAdd(" + unit(call) + ", {1}, {2})")
                        .is("So many units later. `d + interval '1' month` is the same.")
                        .example("date '2024-01-31' + interval '1' month", "2024-02-29")
                        .example("dateadd('hour', -1, date '2024-01-01')", "2023-12-31T23:00:00"),
                named("+")
                        .takes(DATE, INTEGER)
                        .means(use -> use.call("dateadd", Expr.Literal.of("day"), use.operand(1), use.operand(0)))
                        .is("So many days later.")
                        .example("date '2024-02-28' + 2", "2024-03-01"),
                named("-")
                        .takes(DATE, DATE)
                        .means(use -> use.call("datediff", Expr.Literal.of("day"), use.operand(1), use.operand(0)))
                        .is("The days between.")
                        .example("date '2024-03-01' - date '2024-02-01'", "29"),
                named("-")
                        .takes(DATE, INTEGER)
                        .means(use -> use.call("+", use.operand(0), use.call("-", use.operand(1))))
                        .is("So many days earlier.")
                        .example("date '2024-03-01' - 1", "2024-02-29"));
    }

    private static SqlFunction part(String unit, String onClickHouse) {
        return named(unit)
                .takes(MOMENT)
                .means(use ->
                        use.with(List.of(forUnit(use.operand(0), unit, use))).typed(Type.INTEGER))
                .on(POSTGRESQL, "cast(floor(date_part('" + unit + "', {0})) as integer)")
                .on(CLICKHOUSE, onClickHouse + "({0})")
                .is("The " + unit + ".");
    }

    private static Expr extracted(Use use) {
        String typed = Names.fold((String) use.constant(0, "unit"));
        return use.call(
                Set.of("dayofweek", "isodow", "dayofyear", "doy").contains(typed) ? typed : unit(use), use.operand(1));
    }

    private static Expr lastDay(Use use) {
        Expr month = Expr.Literal.of("month");
        Expr first = use.call("date_trunc", month, use.cast(use.operand(0), Type.DATE));
        return use.call("-", use.call("dateadd", month, Expr.Literal.of(1L), first), Expr.Literal.of(1L));
    }

    /** A date has no clock until it is a timestamp. */
    private static Expr forUnit(Expr moment, String unit, Use use) {
        return UNITS.indexOf(unit) > UNITS.indexOf("day") ? use.cast(moment, Type.TIMESTAMP) : moment;
    }

    private static Expr difference(Use use) {
        String unit = unit(use);
        Expr name = Expr.Literal.of(unit);
        if (unit.equals("year")) {
            return partDifference(use, unit);
        } else if (MONTHS_IN.containsKey(unit)) {
            Expr perYear = Expr.Literal.of(12L / requireNonNull(MONTHS_IN.get(unit)));
            return use.call("+", use.call("*", partDifference(use, "year"), perYear), partDifference(use, unit));
        }
        IntFunction<Expr> start = i -> use.cast(use.call("date_trunc", name, use.operand(i)), Type.TIMESTAMP);
        return use.with(List.of(name, start.apply(1), start.apply(2))).typed(Type.INTEGER);
    }

    private static Expr partDifference(Use use, String unit) {
        return use.call("-", use.call(unit, use.operand(2)), use.call(unit, use.operand(1)));
    }

    private static Expr shifted(Use use) {
        String unit = unit(use);
        if (unit.equals("quarter")) {
            return use.call(
                    "dateadd",
                    Expr.Literal.of("month"),
                    use.call("*", use.operand(1), Expr.Literal.of(3L)),
                    use.operand(2));
        }
        Expr moment = forUnit(use.operand(2), unit, use);
        return use.with(List.of(Expr.Literal.of(unit), use.operand(1), moment)).typed(moment.type());
    }

    private static Use withUnit(Use use) {
        return use.with(List.of(Expr.Literal.of(unit(use)), use.operand(1)));
    }

    private static String unit(Use use) {
        String typed = (String) use.constant(0, "unit");
        String unit = Names.fold(typed).replaceFirst("s$", "");
        if (!UNITS.contains(unit)) {
            throw SluiceException.invalid(
                    "no unit " + Names.quoted(typed) + "." + Names.suggest(typed, UNITS, "units"));
        }
        return unit;
    }

    private static String unit(Expr.Call call) {
        return String.valueOf(((Expr.Literal) call.operand(0)).value());
    }
}
