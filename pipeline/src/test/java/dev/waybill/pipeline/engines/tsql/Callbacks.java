package dev.waybill.pipeline.engines.tsql;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import org.h2.api.Trigger;

/** Where H2 calls back, on the thread of the session that runs the statement. */
public final class Callbacks implements Trigger {
  static final ThreadLocal<Session> SESSION = new ThreadLocal<>();

  private TableName name;

  public static String text(String function, String... arguments) {
    Session session = SESSION.get();
    Object result = session.engine.function(session, function, Arrays.asList(arguments));
    return result == null
        ? null
        : result instanceof Boolean ? Tokens.literal(result) : result.toString();
  }

  public static Long number(String function, String... arguments) {
    String text = text(function, arguments);
    return text == null ? null : Long.valueOf(text);
  }

  /** Text as it is stored in Unicode, lone surrogates included. */
  public static byte[] units(String text) {
    if (text == null) {
      return null;
    }
    ByteBuffer bytes = ByteBuffer.allocate(2 * text.length()).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asCharBuffer().put(text);
    return bytes.array();
  }

  public static byte[] bytes(String text) {
    return text == null ? null : RawText.bytes(text);
  }

  @Override
  public void init(
      Connection connection,
      String schema,
      String trigger,
      String table,
      boolean before,
      int type) {
    name = new TableName(schema, table);
  }

  /** Makes a row what the server would store. */
  @Override
  public void fire(Connection connection, Object[] old, Object[] row) throws SQLException {
    Session session = SESSION.get();
    Catalog.Table table = session.catalog.find(name).orElseThrow();
    for (int i = 0; i < row.length; i++) {
      Catalog.Column column = table.columns().get(i);
      if (column.identity() != null && row[i] == null) {
        row[i] = column.identity().next();
      } else if (column.identity() != null) {
        column.identity().pass(((Number) row[i]).longValue());
      } else if (column.family().matches("timestamp|rowversion")) {
        row[i] = ByteBuffer.allocate(8).putLong(256L * session.catalog.newId()).array();
      } else if (row[i] != null) {
        row[i] = session.engine.store(session, column.type(), row[i]);
      }
      Fault.NULL.unless(
          row[i] != null || column.nullable(),
          "Column " + column.name() + " does not allow nulls.");
    }
    for (Catalog.Guard trigger :
        table.guards("TR").filter(each -> old == null && !each.disabled).toList()) {
      Jdbc.execute(connection, new Translator(session).translate(trigger.body));
    }
  }
}
