package dev.waybill.connectors.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.Endpoint;
import dev.waybill.options.Address;
import dev.waybill.options.Refusal;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;

/** Sets pgJDBC up for an endpoint. */
final class Driver {
  private static final Map<String, String> LIBPQ_NAMES =
      Map.of("connect_timeout", "connectTimeout", "target_session_attrs", "targetServerType");

  private Driver() {}

  /** What the run's sessions are called in pg_stat_activity. */
  static String applicationName(String run) {
    return "waybill " + run;
  }

  static DataSource dataSource(Endpoint endpoint) {
    Address address = endpoint.address();
    PGSimpleDataSource source = new DirectSource();
    try {
      // The driver looks the password up in ~/.pgpass while it parses the URL, so the user is in
      // it.
      source.setUrl(
          "jdbc:postgresql://%s/%s?user=%s"
              .formatted(address.hosts(), encode(address.database()), encode(user(address))));
    } catch (IllegalArgumentException e) {
      throw new Refusal("The " + endpoint.role() + "'s port must be from 1 to 65535.");
    }
    source.setLoginTimeout(20);
    source.setTcpKeepAlive(true);
    Address withPassword = address.orPassword(System.getenv("PGPASSWORD"));
    address
        .settings()
        .forEach((name, value) -> source.setProperty(property(endpoint, name), value));
    withPassword
        .secrets()
        .forEach((name, secret) -> source.setProperty(property(endpoint, name), secret.reveal()));
    source.setApplicationName(applicationName(endpoint.run()));
    source.setAssumeMinServerVersion("12");
    source.setProperty(PGProperty.PREFER_QUERY_MODE, "extended");
    source.setProperty(PGProperty.AUTOSAVE, "never");
    // A statement left prepared on a backend would trip a pooler's next client.
    source.setPrepareThreshold(0);
    source.setPreparedStatementCacheQueries(0);
    source.setBinaryTransferEnable(FieldSql.BINARY_OIDS);
    source.setBinaryTransferDisable("");
    // Fetches are counted in rows. This stops one whose rows are far wider than their pages hinted.
    source.setMaxResultBuffer(Long.toString(endpoint.bufferBytes()));
    return source;
  }

  /** DriverManager would first load every other engine's driver, which takes a noticeable time. */
  private static final class DirectSource extends PGSimpleDataSource {
    private static final long serialVersionUID = 1L;

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password)
        throws SQLException {
      Properties login = new Properties();
      if (password != null) {
        PGProperty.PASSWORD.set(login, password);
      }
      if (user != null) {
        PGProperty.USER.set(login, user);
      }
      return requireNonNull(new org.postgresql.Driver().connect(getUrl(), login));
    }
  }

  private static String user(Address address) {
    if (address.user() != null) {
      return address.user();
    }
    return System.getenv().getOrDefault("PGUSER", System.getProperty("user.name"));
  }

  private static PGProperty property(Endpoint endpoint, String name) {
    PGProperty property = PGProperty.forName(LIBPQ_NAMES.getOrDefault(name, name));
    if (property == null) {
      throw new Refusal(
          "The %s address has the setting '%s', which the PostgreSQL JDBC driver does not know. Remove it."
              .formatted(endpoint.role(), name));
    }
    return property;
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
