package dev.waybill.connectors.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class SqlTest {
  @Test
  void quotedTextStaysTextWhateverTheServerDefaults() throws SQLException {
    TestDatabase database = TestServer.first().newDatabase();
    database.run("alter database " + database.name() + " set standard_conforming_strings = off");
    String text = "a\\'; drop \"table\" ? {fn x} --";
    try (Connection connection = database.begin()) {
      String query = "select " + Sql.literal(text) + " as " + Sql.quote(text);
      assertThat(Jdbc.list(connection, query, row -> row.getString(text))).containsExactly(text);
    }
  }
}
