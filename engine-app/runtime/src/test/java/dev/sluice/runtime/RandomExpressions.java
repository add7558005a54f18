package dev.sluice.runtime;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes random well-typed expressions over the columns of {@link #ROWS}. */
final class RandomExpressions {
    static final String TYPES = "i integer, j integer, d decimal(12, 2), e decimal(9, 4), f double, s text, t text";
    static final String ROWS = """
            id,i,j,d,e,f,b,s,t,day,ts,tz
            1,7,2,10.50,0.0005,2.5,true,Район,айо,2024-01-31,2024-03-31 02:30:00,2024-10-27 02:30:00+02:00
            2,-7,0,-0.05,-1.5,-0.125,false," 12 ",a%,1950-06-15,1969-12-31 23:59:59.999999,1999-12-31 23:30:00Z
            3,0,-3,0,99999.9999,1.005,true,a\\b_,\\,2024-02-29,2000-01-01 00:00:00,2024-03-31 03:00:00+02:00
            4,2147483647,1,9999999999.99,2.5,123456.789,false,"Straße 😀",Z,2021-01-03,2024-12-30 12:00:00.5,2021-01-03 00:00:00Z
            5,,,,,,,,,,,
            6,12,12,1.25,1.25,0,true,-1.50,2024-02-29,1970-01-01,1970-01-01 00:00:00,1970-01-01 00:00:00Z
            """;

    private static final Pattern HOLE = Pattern.compile("<(\\w)>");

    /** By the letter of a type: its leaves, then its other forms, in which a letter in angle brackets is a hole. */
    private static final Map<String, List<String>> FORMS = Map.of(
            "I",
            List.of(
                    "i;j;3;-2;0;id",
                    "(<I> + <I>);(<I> - <I>);(<I> % 1000 * j);div(<I>, <I>);(<I> % <I>);abs(<I>);-(<I>);length(<S>);strpos(<S>, <S>);year(<A>);week(<A>)"
                            + ";quarter(<T>);day(<T>);second(<T>);hour(tz);datediff(<U>, <T>, <T>);(<A> - <A>);try_cast(<S> as integer);try_cast(<D> as integer)"
                            + ";try_cast(<F> as integer);round(<I>, -1);coalesce(<I>, <I>);greatest(<I>, <I>);nullif(<I>, <I>);if(<B>, <I>, <I>);cast(<B> as integer);cast(<D> % 1000 as integer);cast(cast(<I> as text) as integer);sign(<D>);dayofweek(<T>);dayofyear(<A>);count(j) over (order by id rows 1 preceding)"),
            "D",
            List.of(
                    "d;e;1.5;-0.25",
                    "(<D> + <D>);(<D> - <I>);(e * round(<D>, 2));(<I> % 100 * <D>);(<D> % <D>);round(<D>, 1);round(<D>);round(<D>, -1);floor(<D>);ceil(<D>);abs(<D>)"
                            + ";try_cast(<D> as decimal(6, 1));try_cast(<F> as decimal(12, 2));try_cast(<S> as decimal(8, 1));least(<D>, <I>);coalesce(<D>, <I>);if(<B>, <D>, <D>);trunc(<D>);round(try_to_number(<S>), 2);sum(d) over (partition by b)"),
            "F",
            List.of(
                    "f;2.5e0",
                    "(<I> / <I>);(d / e);(<F> + <F>);(<F> * d);round(<F>, 2);round(<F>);floor(<F>);sqrt(<F>);abs(<F>);try_cast(<S> as double);greatest(<F>, j)"),
            "S",
            List.of(
                    "s;t;'';'a';'Я'",
                    "(<S> || <S>);concat(<S>, <I>, <S>);upper(<S>);lower(<S>);trim(<S>);ltrim(<S>);substring(<S>, <I>, <I>);substring(<S>, <I>);left(<S>, <I>);right(<S>, <I>)"
                            + ";replace(<S>, <S>, <S>);cast(<D> as text);cast(<I> as text);cast(<B> as text);cast(<A> as text);cast(<T> as text);cast(tz as text)"
                            + ";cast(cast(<T> as time) as text);greatest(<S>, <S>);coalesce(<S>, <S>);nullif(<S>, <S>);reverse(<S>);lpad(<S>, 6, 'ab');rpad(<S>, 3);split_part(<S>, '-', 2);concat_ws('-', <S>, <I>);md5(<S>)"
                            + ";regexp_replace(<S>, '\\W+', '_');regexp_extract(<S>, '(\\d+)|(й)', 1);format_date(<T>, 'd.MM.yyyy H:mm:ss.SSS');format_number(<D>, 1, ',', '.');lead(s, 2, t) over (order by id)"),
            "B",
            List.of(
                    "b;true;null",
                    "(<I> < <D>);(<D> = <D>);(<F> >= <I>);(<S> < <S>);(<S> = <S>);(<A> <= <T>);(tz > <T>);(<B> and <B>);(<B> or <B>);(not <B>);(<S> is null);(<B> = <B>)"
                            + ";(<I> in (7, 0));(<D> not in (1.25, <I>));(<S> in ('a', 'Z'));(<S> like <S>);(<S> ilike '%Р%');starts_with(<S>, <S>);ends_with(<S>, <S>)"
                            + ";(<I> is distinct from <I>);(<I> between <I> and <D>);(<B> is true);(<I> in (select j from t));(<D> not in (select e from t where b));digits(<S>);contains(<S>, <S>)"),
            "A",
            List.of(
                    "day;date '2024-03-31'",
                    "(<A> + j);date_trunc(<V>, <A>);dateadd(<V>, j, <A>);cast(<T> as date);cast(tz as date);try_cast(<S> as date);least(<A>, <A>);last_day(<T>);try_to_date(format_date(<A>, 'd.M.yyyy'), 'd.M.yyyy')"),
            "T",
            List.of(
                    "ts",
                    "date_trunc(<U>, <T>);dateadd(<U>, j, <T>);cast(<A> as timestamp);cast(cast(<T> as timestamptz) as timestamp);coalesce(<T>, <A>)"),
            "U",
            List.of("'year';'quarter';'month';'week';'day';'hour';'minute';'second'"),
            "V",
            List.of("'year';'quarter';'month';'week';'day'"));

    private final Random random;

    RandomExpressions(long seed) {
        this.random = new Random(seed);
    }

    String next() {
        return of(String.valueOf("IDFSBAT".charAt(random.nextInt(7))), 1 + random.nextInt(3));
    }

    private String of(String type, int depth) {
        List<String> forms = FORMS.get(type);
        String[] choices = forms.get(depth == 0 ? 0 : forms.size() - 1).split(";");
        return HOLE.matcher(choices[random.nextInt(choices.length)])
                .replaceAll(hole -> Matcher.quoteReplacement(of(hole.group(1), random.nextInt(depth))));
    }
}
