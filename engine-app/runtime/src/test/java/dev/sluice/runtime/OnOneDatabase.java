package dev.sluice.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.TestFlow;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** Sample tables on one connection, and short ways to read and write there. */
abstract class OnOneDatabase extends OnAllDatabases {
    final String db;

    OnOneDatabase(String connection) {
        this.db = connection;
    }

    TestFlow from(String table) {
        return new TestFlow("flow").step("read", "source", "connection", db, "table", table);
    }

    TestFlow into(TestFlow flow, String id, String table, String mode) {
        return flow.step(id, "sink", "connection", db, "table", table, "mode", mode);
    }

    List<String> rows(String sql) {
        return sandbox.rows(db, sql);
    }

    @BeforeAll
    void loadTables() {
        load(db, "orders", "id,customer,amount\n1,1,10.50\n2,1,4.50\n3,2,100\n4,9,7\n5,,1", "");
        load(db, "customers", "id,Имя\n1,Анна\n2,Jörg\n3,Nobody", "");
        load(db, "codes", "kind,code\nnumber,12\nword,twelve\nnumber, 7\nnumber,", "code text");
    }

    @AfterEach
    void leavesNoStaging() {
        assertThat(sandbox.staging(db)).isEmpty();
    }
}
