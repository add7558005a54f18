package dev.sluice.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testing.TestFlow;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Places where the databases disagree when SQL is sent as typed. The columns are each database's own narrow types,
 * which take no NULL, and a result that starts with ! is a part of the error.
 */
class DialectTrapsTest extends OnAllDatabases {
    @BeforeAll
    void makeTables() {
        for (String connection : CONNECTIONS) {
            String engine = connection.equals("ch") ? " engine = MergeTree order by id" : "";
            String day = connection.equals("ch") ? "Date32" : "date";
            sandbox.execute(
                    connection,
                    "create table t (id int not null, n int not null, d decimal(18, 2) not null, f double precision not null, s varchar(20) not null, day "
                            + day + " not null)" + engine
                            + "; insert into t values (1, 7, 20.25, 19.99, 'Район', '1950-06-15'), (2, 0, 123456789.12, 1.005, 'a_b', '2024-01-31')");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            select n / 2, 7 / n, d / n, 7 % n, div(7, n) from t where id = 2 => 0|NULL|NULL|NULL|NULL
            select 7.00 / 3, d + 0.1 + 0.2, n * 2000000000 from t where id = 1 => 2.3333333333333335|20.55|14000000000
            select cast(f as decimal(18, 2)), round(f, 1), cast(d as decimal(18, 1)), cast(d + 0.25 as integer) from t order by id => 19.99|20|20.3|21 1.01|1|123456789.1|123456789
            select cast(n - 4.5e0 as integer), cast(16777210 + n as float), cast(3000000000 + n as int) from t where id = 1 => 3|16777217|3000000007
            select sum(9223372036854775807 - n) from t => 18446744073709551607
            select d * d from t where id = 2 => 15241578779820150.3744
            select log(n + 100), sqrt(n - 7), ln(n) from t where id = 2 => 2|NULL|NULL
            select cast(nullif(n, 7) as int), cast(d + 0.25 as text), cast(n = 7 as text), cast(s as varchar(3)) from t where id = 1 => NULL|20.50|true|Район
            select cast(f as text) from t => !spells a double
            select * from t where s = 7 => !do not go together
            select length(s), lower(s), left(s, 3), reverse(s), position('й' in s), lpad(s, 7, '*'), substring(s, -2, 3) from t where id = 1 => 5|район|Рай|нойаР|3|**Район|Рай
            select length(trim(s || '\u00a0')), length('C:\\new'), s like 'a\\_b', s like 'a!_b' escape '!' from t where id = 2 => 4|6|false|true
            select regexp_like(s, '^\\w+$'), split_part(s, ',', 3) = '' from t where id = 1 => true|true
            select b.n, b.s from t a left join t b on a.id = b.id + 1 where b.id is null => NULL|NULL
            select a.id, b.id from t a left join t b on a.id > b.id order by 1 => 1|NULL 2|1
            select b.id from t a left join t b on nullif(a.n, 7) is not distinct from nullif(b.n, 7) order by 1 => 1 2
            select left(cast(min(u) as text), 2), min(u) < max(u) from (select cast(if(id = 1, 'ffffffff-0000-0000-0000', '00000000-0000-0000-ffff') || '-000000000001' as uuid) as u from t) q => 00|true
            select a.id from t a full join t b on a.id < b.id => !needs an equality
            select id from t union all select n from t order by 1 limit 1 => 0
            select 1 from t intersect select 1 from t => 1
            select n from t union select s from t => !do not go together
            select sum(n), min(s), avg(n), max(day), stddev(n) from t where id > 2 => NULL|NULL|NULL|NULL|NULL
            select sum(n) filter (where id > 2), count(*) from t => NULL|2
            select lag(n) over (order by id), sum(n) over (order by id rows between 1 preceding and 1 preceding) from t order by id => NULL|NULL 7|7
            select day, date_trunc('month', day), day + interval '1' month, day - date '1950-06-01' from t order by id => 1950-06-15|1950-06-01|1950-07-15|14 2024-01-31|2024-01-01|2024-02-29|26907
            select count(*) from t where day between '1850-06-01' and '9999-12-31' => 2
            select dateadd('hour', 24 + n, timestamp '2024-03-30 12:00') from t where id = 2 => 2024-03-31T12:00:00
            select sum(n) as n, max(n), min("ID") from t => 7|7|1
            select "a\\b", Район from (select n as "a\\b", s as Район from t where id = 1) as q => 7|Район
            select * from (select * from t a join t b on a.id = b.id) as q where id_2 = 3 union all select *, * from t where false => ``
            """)
    void everyDatabaseGivesTheSameAnswerOrTheSameRefusal(String sql, String answer) {
        for (String connection : CONNECTIONS) {
            if (answer.startsWith("!")) {
                assertThatThrownBy(() -> sandbox.rows(connection, sql)).hasMessageContaining(answer.substring(1));
            } else {
                assertThat(String.join(" ", sandbox.rows(connection, sql)))
                        .as(connection)
                        .isEqualTo(answer);
            }
        }
    }

    @Test
    void aPlainComparisonStaysPlainSoThatIndexesServeIt() {
        Path flow = new TestFlow("f")
                .step("t", "source", "connection", "pg", "table", "t")
                .step("some", "transform", "filter", "id = 1 and s = 'a' and day >= '2024-01-01' and d in (1.5)")
                .step("save", "sink", "connection", "pg", "table", "u", "mode", "append")
                .writeTo(sandbox.root);

        assertThat(sandbox.project.sql(flow, Map.of(), null))
                .contains(
                        "\"t\".\"id\" = 1",
                        "\"t\".\"s\" = 'a'",
                        "\"t\".\"day\" >= date '2024-01-01'",
                        "\"t\".\"d\" in (1.50)");
    }
}
