package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.schema.Schemas.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MaterializedViewsTest {
  @Test
  void eachComesAfterThoseItReadsAndNeedsItsOwner() throws SQLException {
    TestDatabase target = TestServer.first().newDatabase();
    target.run(
        """
        create table t (id int) partition by list (id); create table t1 partition of t default;
        create table other (id int);
        create materialized view z as table t;
        create view between_them as table z;
        create materialized view a as table between_them union table t1;
        create materialized view unrelated as table other;
        """);

    try (Connection admin = target.begin();
        Connection guest = target.asNewRole("guest").begin()) {
      List<TableName> views = MaterializedViews.dependingOn(admin, Set.of(table("t1")));

      assertThat(views).containsExactly(table("z"), table("a"));
      assertThat(MaterializedViews.problems(admin, views)).isEmpty();
      assertThat(MaterializedViews.problems(guest, views)).hasSize(2);
    }
  }
}
