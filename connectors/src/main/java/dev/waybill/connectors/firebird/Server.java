package dev.waybill.connectors.firebird;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.firebirdsql.gds.ISCConstants;
import org.firebirdsql.gds.ng.FbDatabase;
import org.firebirdsql.jdbc.FirebirdConnection;

/**
 * What is learnt about a database on first meeting it.
 *
 * @param characterSet that of a text column which names none
 * @param administered whether this user may do anything in it
 */
record Server(
    int version,
    int dialect,
    int pageSize,
    String characterSet,
    boolean readOnly,
    boolean administered,
    Database.Identity identity) {
  /** Firebird sets no limit. */
  private static final int SPARE_CONNECTIONS = 1000;

  static Server of(Connection connection) throws SQLException {
    FbDatabase database = connection.unwrap(FirebirdConnection.class).getFbDatabase();
    String host = host(database);
    return Jdbc.one(
        connection,
        """
        select m.mon$page_size, trim(coalesce(d.rdb$character_set_name, 'NONE')), m.mon$read_only,
               current_user in ('SYSDBA', m.mon$owner) or current_role = 'RDB$ADMIN',
               cast(m.mon$creation_date as varchar(64)), m.mon$database_name
        from mon$database m cross join rdb$database d
        """,
        row ->
            new Server(
                database.getServerVersion().getMajorVersion(),
                database.getDatabaseDialect(),
                row.getInt(1),
                row.getString(2),
                row.getInt(3) != 0,
                row.getBoolean(4),
                new Database.Identity(
                    host + " " + row.getString(5),
                    row.getString(6),
                    SPARE_CONNECTIONS,
                    List.of())));
  }

  /**
   * The answer is a tag, a length of two bytes and a count, then the file and the host, each after
   * its length.
   */
  private static String host(FbDatabase database) throws SQLException {
    byte[] answer = database.getDatabaseInfo(new byte[] {ISCConstants.isc_info_db_id}, 2048);
    int host = 5 + Byte.toUnsignedInt(answer[4]);
    return new String(answer, host + 1, Byte.toUnsignedInt(answer[host]), UTF_8);
  }

  /** Version 4 brought INT128, DECFLOAT, time zones, longer names, shared snapshots and batches. */
  boolean isModern() {
    return version >= 4;
  }
}
