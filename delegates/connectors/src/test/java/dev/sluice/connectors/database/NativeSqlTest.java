package dev.sluice.connectors.database;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NativeSqlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "select ';', 'it''s;' as \";\"",
                "select E'\\';' -- ; drop\n",
                "select '\\' /* ; /* ; */ ; */",
                "do $a$ begin; $$; end $a$",
                "select a$b$ from t"
            })
    void aSemicolonEndsAStatementOnlyOutsideQuotesAndComments(String sql) {
        assertThat(NativeSql.single(sql + "; -- done")).isEqualTo(sql);
        assertThat(NativeSql.outlines(sql + "; COMMIT")).hasSize(2).endsWith("commit");
    }

    @Test
    void aSavepointDoesNotEndTheTransaction() {
        assertThat(NativeSql.controlsTransactions("/* undo */ ROLLBACK")).isTrue();
        assertThat(NativeSql.controlsTransactions("rollback to savepoint a; select 'commit'"))
                .isFalse();
    }
}
