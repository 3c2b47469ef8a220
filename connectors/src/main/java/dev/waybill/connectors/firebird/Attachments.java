package dev.waybill.connectors.firebird;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.jdbc.Drivers;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.options.Address;
import dev.waybill.options.Refusal;
import dev.waybill.options.Secret;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.firebirdsql.jdbc.FirebirdConnection;

/**
 * Opens connections. They all speak UTF8 and dialect 3, so the address's encoding is kept from the
 * driver, and only says what text of character set NONE is in.
 */
final class Attachments {
  private static final String DRIVER = "org.firebirdsql.jdbc.FBDriver";
  private static final String ENCODING =
      "(?i:encoding|charset|localEncoding|(?:isc_dpb_)?lc_ctype)";
  private static final Pattern ENCODING_IN_URL =
      Pattern.compile("(?<=[?&;])" + ENCODING + "=([^&;]*)[&;]?");

  private final Endpoint endpoint;
  private final Properties properties;
  private final Charset unlabelled;

  Attachments(Endpoint typed) {
    Address address = typed.address();
    this.properties = Drivers.properties(address);
    String encoding = "UTF-8";
    for (String setting : properties.stringPropertyNames()) {
      if (setting.matches(ENCODING)) {
        encoding = String.valueOf(properties.remove(setting));
      }
    }
    Secret url = address.jdbcUrl();
    if (url != null) {
      Matcher setting = ENCODING_IN_URL.matcher(url.reveal());
      encoding = setting.find() ? setting.group(1) : encoding;
      url =
          Secret.of(
              setting
                  .replaceAll("")
                  .replaceFirst("^(?i)jdbc:firebird(sql)?:", "jdbc:firebirdsql:"));
    }
    this.unlabelled = CharacterSet.encodingNamed(encoding);
    this.endpoint =
        new Endpoint(
            typed.run(),
            typed.role(),
            new Address(
                address.scheme(),
                address.user(),
                address.hosts(),
                address.database(),
                address.settings(),
                address.secrets(),
                url,
                address.driverJars()),
            typed.connections(),
            typed.bufferBytes(),
            typed.lockTimeout());
    properties.put("encoding", "UTF8");
    properties.put("sessionTimeZone", "UTC");
    properties.putIfAbsent("connectTimeout", "10");
    properties.putIfAbsent("processName", "waybill");
  }

  /** The encoding of text whose character set is NONE. */
  Charset unlabelled() {
    return unlabelled;
  }

  Connection open() throws SQLException {
    Address address = endpoint.address();
    Connection connection =
        Drivers.connect(
            endpoint,
            DRIVER,
            "jdbc:firebirdsql://" + address.hosts() + "/" + address.database(),
            properties);
    try {
      setUp(connection.unwrap(FirebirdConnection.class));
      return connection;
    } catch (SQLException | RuntimeException e) {
      connection.abort(Runnable::run);
      throw e;
    }
  }

  private void setUp(FirebirdConnection connection) throws SQLException {
    int version = connection.getFbDatabase().getServerVersion().getMajorVersion();
    if (version < 3) {
      throw new Refusal(
          "Waybill needs Firebird 3 or later, and %s runs Firebird %d. Restore a backup of it on a newer server."
              .formatted(endpoint, version));
    }
    if (connection.getFbDatabase().getConnectionDialect() != 3
        || connection.isUseFirebirdAutoCommit()) {
      throw new Refusal(
          "Take sqlDialect and useFirebirdAutocommit out of the address of "
              + endpoint
              + ". Waybill reads dialect 1 without them.");
    }
    // A holdable result is fetched whole.
    connection.setHoldability(ResultSet.CLOSE_CURSORS_AT_COMMIT);
    Transactions.readCommitted(connection, endpoint.lockTimeout());
    if (version >= 4) {
      // A server may be set up to pass these off as older types, which rounds them.
      for (String type : List.of("int128", "decfloat", "time zone")) {
        Jdbc.execute(connection, "set bind of " + type + " to native");
      }
    }
  }
}
