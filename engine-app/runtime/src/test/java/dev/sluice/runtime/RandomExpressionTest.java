package dev.sluice.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.sql.SluiceException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RandomExpressionTest extends OnAllDatabases {
    @Test
    void randomExpressionsOverAwkwardRowsAgreeOnEveryDatabase() {
        CONNECTIONS.forEach(connection -> load(connection, "t", RandomExpressions.ROWS, RandomExpressions.TYPES));
        RandomExpressions expressions = new RandomExpressions(Long.getLong("seed", 1));
        List<String> disagreements = new ArrayList<>();
        for (int i = 0; i < Integer.getInteger("expressions", 400); i++) {
            String sql = "select " + expressions.next() + " as v from t order by id";
            List<String> answers = CONNECTIONS.stream()
                    .map(connection -> answer(connection, sql))
                    .toList();
            if (answers.stream().distinct().count() > 1 || answers.get(0).startsWith("!")) {
                disagreements.add(sql + " gave " + answers);
            }
        }
        assertThat(disagreements)
                .withFailMessage(String.join("\n", disagreements))
                .isEmpty();
    }

    private String answer(String connection, String sql) {
        try {
            return String.join(";", sandbox.rows(connection, sql)).replaceAll("(?<![^;])-0(?![^;])", "0");
        } catch (SluiceException e) {
            return "!" + e.getMessage();
        }
    }
}
