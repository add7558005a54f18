package dev.sluice.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.sql.SluiceException;
import dev.sluice.sql.function.Functions;
import dev.sluice.sql.function.SqlFunction;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Portable SQL gives the stated answer on every database. */
class SameAnswerTest extends OnAllDatabases {
    @BeforeAll
    void loadTables() {
        CONNECTIONS.forEach(connection -> load(connection, "t", "id,name,n\n1,a,10\n2,B,\n3,ё,10\n4,я,3\n5,,3", ""));
    }

    static Stream<SqlFunction.Example> examples() {
        return Functions.groups().values().stream()
                .flatMap(List::stream)
                .flatMap(function -> function.examples().stream());
    }

    @ParameterizedTest
    @MethodSource("examples")
    void eachExampleOfTheFunctionTableHolds(SqlFunction.Example example) {
        everywhere("select " + example.sql(), Objects.requireNonNullElse(example.result(), "NULL"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            select name from t order by name => B a я ё NULL
            select name from t order by name desc limit 2 offset 1 => я a
            select n * 2 as n, n as m from t where n > 5 and id = 1 => 20|10
            select n, count(*), sum(id) as n2, min(name) from t group by 1 having count(*) > 1 order by n => 3|2|9|я 10|2|4|a
            select sum(n), max(name), avg(n), count(*), count(distinct n) from t where id > 9 => NULL|NULL|NULL|0|0
            select 'k' as k, count(*) from t where id > 9 group by 1 union all select 'none', 0 => none|0
            select distinct t.n from t order by t.n desc => 10 3 NULL
            select id from t where n not in (3, null) union all select 0 => 0
            select n from t union select 2.5 order by 1 limit 2 => 2.5 3.0
            select n from t intersect select n from t where id > 3 => 3
            select n from t where n > 0 except select 3 => 10
            with t as (select id + 1 as id from t) select a.id, b.id from t a left join (select * from t where id > 5) b on a.id = b.id where a.id > 4 order by 1 => 5|NULL 6|6
            select id, rank() over (order by n desc), lag(name) over (order by id), sum(n) over (partition by n) from t order by id limit 3 => 1|1|NULL|20 2|5|a|NULL 3|1|B|20
            select sum(id) over (order by id rows between 2 preceding and 1 preceding), count(*) over (order by id rows between 2 preceding and 1 preceding) from t order by id limit 2 => NULL|0 1|1
            select first_value(n) over (order by id rows 1 preceding), avg(n) over (), min(name) over (order by id desc) from t order by id desc limit 3 => 3|6.5|NULL 10|6.5|я NULL|6.5|я
            select n, sum(count(*)) over (order by n) from t group by n order by n => 3|2 10|4 NULL|5
            select id, id in (select n from t), id not in (select n from t where n > 0), n in (select n from t where false) from t where id < 4 order by id => 1|NULL|true|false 2|NULL|true|false 3|true|false|false
            select count(*) from t where id not in (select n from t) => 0
            select (select count(*) from t b where b.n = t.n and b.id > t.id), (select max(id) from t b where b.id < t.id), (select name from t b where b.id = t.id + 1) from t order by id limit 2 => 1|NULL|B 0|1|ё
            select id from t a where not exists (select 1 from t where t.n = a.n and t.id <> a.id) => 2
            select (select name from t where id > 9), exists (select 1 from t) => NULL|true
            select * from (select id, 'x' as a from t where id < 3) l full join (select id + 1 as id, 'y' as b from t where id < 3) r using (id) order by id => 1|x|NULL 2|x|y 3|NULL|y
            select string_agg(name, ','), string_agg(distinct n, '+'), string_agg(id, '' order by n desc), string_agg(name, '' order by n), median(n), variance(id) from t => B,a,я,ё|10+3|13452|яaёB|6.5|2.5
            select string_agg(name, ','), stddev(n), median(n), bool_or(n > 1) from t where id > 9 => NULL|NULL|NULL|NULL
            select cast(n as decimal(38, 18)) * cast(19.99 as decimal(38, 18)) from t where id = 1 => 199.9
            select cast(cast(v * 1.5 as integer) as text)::integer from (select cast(cast(id as text) as integer) as v from t) q where v < 3 order by 1 => 2 3
            select cast(1.5 * case when name < 'A' then cast(name as integer) else 2 end as integer) from t where id = 1 => 3
            select (select min(id) from t b where b.n = t.n) from t where id = 3 => 1
            select a.id from t a, t b where a.id = b.id + 4 => 5
            select * except (name, n) from t where name like '_' and name >= 'я' order by id => 3 4
            """)
    void aQueryGivesItsRows(String sql, String rows) {
        everywhere(sql, rows.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            ` 12 ` => integer => 12
            1.5 => integer => NULL
            9223372036854775807 => integer => 9223372036854775807
            9223372036854775808 => integer => NULL
            0x1F => integer => NULL
            1.005 => decimal(5, 2) => 1.01
            -1.005 => decimal(5, 2) => -1.01
            999.995 => decimal(5, 2) => NULL
            1e2 => decimal(5, 2) => 100.00
            1,5 => double => NULL
            .1 => double => 0.1
            YES => boolean => true
            maybe => boolean => NULL
            2024-02-29 => date => 2024-02-29
            2023-02-29 => date => NULL
            1850-06-01 => date => 1850-06-01
            9999-12-31 10:00 => date => 9999-12-31
            01.02.2024 => date => NULL
            10:00 => time => 10:00:00
            24:00:00 => time => NULL
            1950-06-01T10:00:00.5 => timestamp => 1950-06-01T10:00:00.5
            2024-01-01 10:00:00+03:00 => timestamp => NULL
            2024-01-01 10:00+03 => timestamptz => 2024-01-01T07:00:00Z
            2024-03-31 02:30 => timestamptz => 2024-03-31T01:30:00Z
            2024-10-27 02:30 => timestamptz => 2024-10-27T01:30:00Z
            A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11 => uuid => a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
            """)
    void textCastsTheSameAsAColumnAndAsAConstant(String text, String type, String value) {
        String from = " from (select '" + text + "' as s) as q";
        everywhere(
                "select try_cast(s as " + type + "), try_cast('" + text + "' as " + type + ")" + from,
                value + "|" + value);
        if (value.equals("NULL")) {
            failsEverywhere(
                    "select v from (select cast(s as " + type + ") as v" + from + ") as nested",
                    "cannot cast '" + text + "' in column \"s\" to " + type);
        } else {
            everywhere("select cast(s as " + type + ")" + from, value);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9223372036854775807 + n",
                "-9223372036854775807 - n",
                "9223372036854775807 * n",
                "cast(n * 1e18 as integer)"
            })
    void anIntegerPast64BitsFailsInsteadOfWrapping(String value) {
        failsEverywhere("select " + value + " from t", "");
    }

    @Test
    void aDecimalPast38DigitsFailsInsteadOfWrapping() {
        failsEverywhere("select 99999999999999999999999999999999999999 * n from t", "");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            to_date(name, 'dd.MM.yyyy') => cannot read 'a' as a date in the format dd.MM.yyyy
            to_number(name, ',') => cannot read 'a' as a number like 1234,5
            (select id from t b where b.n = t.n) => a subquery gives '2' rows
            json_value(name, '$.a') => ``
            """)
    void aValueThatCannotBeReadFailsEverywhere(String value, String message) {
        failsEverywhere("select " + value + " from t where id = 1", message);
    }

    @Test
    void expressionsAtTheStatedLimitsRun() {
        everywhere("select n" + " + 1".repeat(299) + " from t where id = 1", "309");
        everywhere("select " + "coalesce(".repeat(99) + "n" + ", 0)".repeat(99) + " from t where id = 1", "10");
    }

    private void everywhere(String sql, String... rows) {
        CONNECTIONS.forEach(connection -> assertThat(sandbox.rows(connection, sql))
                .as("%s on %s", sql, connection)
                .containsExactly(rows));
    }

    private void failsEverywhere(String sql, String message) {
        CONNECTIONS.forEach(connection -> assertThatThrownBy(
                        () -> sandbox.rows(connection, sql), "%s on %s", sql, connection)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        SluiceException.class,
                        e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(SluiceException.Code.DATA)));
    }
}
