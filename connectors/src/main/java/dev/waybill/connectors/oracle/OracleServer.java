package dev.waybill.connectors.oracle;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.options.Refusal;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a session learns of its server, with no grant but CREATE SESSION.
 *
 * @param longestName 128 bytes where COMPATIBLE is 12.2 or more, else 30
 * @param longestText the bytes of the longest VARCHAR2, which MAX_STRING_SIZE decides
 * @param characterSet the database's, under Oracle's name
 */
record OracleServer(
    int version,
    String user,
    String schema,
    boolean standby,
    int longestName,
    int longestText,
    String characterSet) {
  private static final int NAME_TOO_LONG = 972;
  private static final int TYPE_TOO_LONG = 910;
  private static final Map<String, String> CHARSETS =
      Map.of(
          "AL32UTF8",
          "UTF-8",
          "UTF8",
          "CESU-8",
          "ZHS16GBK",
          "GBK",
          "ZHS32GB18030",
          "GB18030",
          "JA16SJIS",
          "Shift_JIS",
          "JA16EUC",
          "EUC-JP",
          "KO16MSWIN949",
          "x-windows-949",
          "ZHT16MSWIN950",
          "x-windows-950",
          "TH8TISASCII",
          "TIS-620",
          "CL8KOI8R",
          "KOI8-R");

  static OracleServer read(Connection connection) throws SQLException {
    int version = connection.getMetaData().getDatabaseMajorVersion();
    if (version < 12) {
      throw new Refusal(
          "This is Oracle "
              + version
              + ", and Waybill needs the dictionary of 12.1 or later. Copy from an upgraded clone.");
    }
    int longestName = accepts(connection, "1 as " + "n".repeat(31), NAME_TOO_LONG) ? 128 : 30;
    int longestText =
        accepts(connection, "cast(null as varchar2(4001))", TYPE_TOO_LONG) ? 32_767 : 4000;
    return Jdbc.one(
        connection,
        """
        select user, sys_context('userenv', 'current_schema'), sys_context('userenv', 'database_role'), value
        from nls_database_parameters where parameter = 'NLS_CHARACTERSET'
        """,
        row ->
            new OracleServer(
                version,
                row.getString(1),
                row.getString(2),
                row.getString(3).equals("PHYSICAL STANDBY"),
                longestName,
                longestText,
                row.getString(4)));
  }

  private static boolean accepts(Connection connection, String expression, int otherwise)
      throws SQLException {
    try {
      return Jdbc.one(connection, "select " + expression + " from dual", row -> true);
    } catch (SQLException e) {
      if (e.getErrorCode() != otherwise) {
        throw e;
      }
      return false;
    }
  }

  /**
   * The DBID needs a grant, a host's name differs within a cluster, and many databases are called
   * ORCL. The time when the first user was made tells those apart, and a standby shares it.
   */
  static Database.Identity identity(Connection connection) throws SQLException {
    return Jdbc.one(
        connection,
        """
        select sys_context('userenv', 'db_name'), to_char(min(created), 'YYYY-MM-DD HH24:MI:SS'), sys_context('userenv', 'con_name')
        from all_users where oracle_maintained = 'N'
        """,
        row ->
            new Database.Identity(
                "oracle " + row.getString(1) + " " + row.getString(2),
                row.getString(3),
                Integer.MAX_VALUE,
                List.of()));
  }

  static Set<String> privileges(Connection connection) throws SQLException {
    return Set.copyOf(
        Jdbc.list(connection, "select privilege from session_privs", row -> row.getString(1)));
  }

  /** Java's name for the character set. One that is not known is trusted with ASCII alone. */
  String charset() {
    String name =
        CHARSETS.getOrDefault(
            characterSet,
            characterSet
                .replaceFirst("\\w+MSWIN(125\\d)", "windows-$1")
                .replaceFirst("\\w+ISO8859P(\\d+)", "ISO-8859-$1"));
    return Charset.isSupported(name) ? name : "US-ASCII";
  }

  boolean isUnicode() {
    return characterSet.endsWith("UTF8");
  }
}
