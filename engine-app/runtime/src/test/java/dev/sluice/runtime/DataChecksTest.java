package dev.sluice.runtime;

import static dev.sluice.runtime.Sandbox.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.steps.Findings;
import dev.sluice.testing.TestFlow;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The view and check steps, on every database. */
class DataChecksTest extends OnAllDatabases {
    private static final String RULES =
            "amount > 0; unique(inn); len(inn) in (2, 4); id in (select id from known); count(*) > 0";

    @BeforeAll
    void loadTables() {
        CONNECTIONS.forEach(connection ->
                load(connection, "t", "id,inn,amount,name\n1,77,1.5,аб\n2,77,-1,аб\n3,123,,абвг\n4,,2.5,\n5,,3,x", ""));
    }

    @AfterEach
    void leavesNoStaging() {
        CONNECTIONS.forEach(
                connection -> assertThat(sandbox.staging(connection)).isEmpty());
    }

    private static TestFlow checked(String connection, String target, String... settings) {
        return new TestFlow("f")
                .step("known", "values", "rows", "id,x\n1,a\n2,a\n3,a\n4,a\n,a")
                .step("t", "source", "connection", connection, "table", "t")
                .step("gate", "check", settings)
                .step("save", "sink", "connection", connection, "table", target, "mode", "replace");
    }

    private static List<Long> failures(Run run, String id) {
        return step(run, id).checks().stream().map(Findings.Check::failed).toList();
    }

    @ParameterizedTest
    @FieldSource("CONNECTIONS")
    void aFailedCheckPublishesNothingAndKeepsItsFindings(String connection) {
        Run run = sandbox.run(checked(connection, "never", "rules", RULES));

        assertThat(run.error())
                .contains("step \"gate\": \"amount > 0\" fails on 1 row, and \"unique(inn)\" fails on 2 rows");
        assertThat(failures(run, "gate")).containsExactly(1L, 2L, 1L, 1L, 0L);
        assertThat(step(run, "gate").checks().get(0).sample())
                .singleElement()
                .asString()
                .isEqualTo("{id=2, inn=77, amount=-1.0, name=аб}");
        assertThatThrownBy(() -> sandbox.rows(connection, "select * from never"))
                .hasMessageContaining("no table");
    }

    @ParameterizedTest
    @FieldSource("CONNECTIONS")
    void rejectedRowsGoToTheirTableOnceWithTheirRulesAndTheRestGoOn(String connection) {
        Run run = sandbox.succeed(
                checked(connection, "passed", "rules", RULES, "onFailure", "reject", "rejects", "refused"));

        assertThat(sandbox.rows(connection, "select id from passed")).containsExactly("4");
        assertThat(sandbox.rows(
                        connection, "select id, rule from refused where run_id = '" + run.id() + "' order by id"))
                .containsExactly(
                        "1|unique(inn)",
                        "2|amount > 0; unique(inn)",
                        "3|len(inn) in (2, 4)",
                        "5|id in (select id from known)");
    }

    @ParameterizedTest
    @FieldSource("CONNECTIONS")
    void aWarningLetsEveryRowThroughAndARuleOnAggregatesFailsOnNull(String connection) {
        Run run = sandbox.succeed(checked(
                connection,
                "warned",
                "rules",
                "sum(amount) filter (where id > 9) > 0; not digits(name)",
                "onFailure",
                "warn"));

        assertThat(failures(run, "gate")).containsExactly(1L, 0L);
        assertThat(step(run, "save").rows()).isEqualTo(5);
    }

    @Test
    void theRowsThatWereCheckedAreTheRowsThatAreWritten() {
        sandbox.execute("pg", "create sequence changing");

        sandbox.succeed(new TestFlow("f")
                .step("t", "source", "connection", "pg", "query", "select nextval('changing') as n")
                .step("gate", "check", "rules", "n = 1")
                .step("save", "sink", "connection", "pg", "table", "stable", "mode", "replace"));

        assertThat(sandbox.rows("pg", "select * from stable")).containsExactly("1");
    }

    @Test
    void aFailedCheckRaisesItsOwnError() {
        Run run = sandbox.succeed(checked("warehouse", "never", "rules", "amount > 0")
                .step("handled", "sink", "table", "handled", "mode", "replace")
                .xml(
                        "<boundaryEvent id='bad' attachedToRef='gate'><errorEventDefinition errorRef='CHECK_FAILED'/></boundaryEvent>")
                .path("start known t gate save end")
                .when("bad", "gate.failed", "handled"));

        assertThat(step(run, "handled").rows()).isEqualTo(5);
    }

    @ParameterizedTest
    @FieldSource("CONNECTIONS")
    void aViewProfilesItsColumnsAndChangesNothingThoughARuleMeetsABadValue(String connection) {
        Run run = sandbox.succeed(new TestFlow("f")
                .step("t", "source", "connection", connection, "table", "t")
                .step(
                        "look",
                        "view",
                        "columns",
                        "name, amount",
                        "top",
                        "name 1, amount 0",
                        "rules",
                        "cast(name as integer) > 0; amount > 0")
                .step("save", "sink", "connection", connection, "table", "viewed", "mode", "replace"));

        assertThat(step(run, "look").profile())
                .map(Object::toString)
                .containsExactly(
                        "Profile[column=name, rows=5, empty=1, distinct=3, min=x, max=абвг, avg=null, minLength=1, avgLength=2.25, maxLength=4, top=[Frequency[value=аб, count=2]]]",
                        "Profile[column=amount, rows=5, empty=1, distinct=4, min=-1.0, max=3.0, avg=1.5, minLength=null, avgLength=null, maxLength=null, top=[]]");
        assertThat(step(run, "look").sample()).hasSize(5);
        assertThat(failures(run, "look")).containsExactly(1L);
        assertThat(step(run, "look").notes()).singleElement().asString().contains("cannot cast");
        assertThat(step(run, "save").rows()).isEqualTo(5);
    }
}
