package dev.sluice.connectors.database;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutlinesTest {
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
        assertThat(Outlines.single(sql + "; -- done")).isEqualTo(sql);
        assertThat(Outlines.of(sql + "; COMMIT")).hasSize(2).endsWith("commit");
    }

    @Test
    void aSavepointDoesNotEndTheTransaction() {
        assertThat(Outlines.controlsTransactions("/* undo */ ROLLBACK")).isTrue();
        assertThat(Outlines.controlsTransactions("rollback to savepoint a; select 'commit'"))
                .isFalse();
    }
}
