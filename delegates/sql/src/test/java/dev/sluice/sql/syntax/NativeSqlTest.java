package dev.sluice.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.sql.Parameters;
import dev.sluice.sql.dialect.Dialects;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeSqlTest {
    private static final Parameters PARAMETERS = Parameters.none(ZoneOffset.UTC).with(Map.of("s", "a'\\\"", "n", -1L));

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            postgresql => select ';', ";" /* ; /* ; */ ; */; ; select $x$;$x$ -- ; => select ';', ";" /* ; /* ; */ ; */ | select $x$;$x$ -- ;
            postgresql => select ${s}, '${s}', "${s}", e'\\'${s}' => select 'a''\\"', 'a''\\"', "a'\\""\", e'\\'a''\\\\"'
            postgresql => select 1 -${n}, e${s} => select 1 - (-1), e 'a''\\"'
            clickhouse => select ${s}, '\\';${s}', `;` => select 'a''\\\\"', '\\';a''\\\\"', `;`
            """)
    void statementsSplitAndValuesStayValues(String dialect, String sql, String statements) {
        assertThat(String.join(" | ", NativeSql.statements(sql, Dialects.named(dialect), PARAMETERS)))
                .isEqualTo(statements);
    }

    @Test
    void codeInDollarQuotesTakesOnlyHarmlessValues() {
        assertThatThrownBy(() ->
                        NativeSql.statements("do $$ begin perform '${s}'; end $$", Dialects.POSTGRESQL, PARAMETERS))
                .hasMessageContaining("can only be a word, a number or a date");
    }
}
