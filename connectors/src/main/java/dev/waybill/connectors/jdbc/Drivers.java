package dev.waybill.connectors.jdbc;

import dev.waybill.connectors.Endpoint;
import dev.waybill.options.Address;
import dev.waybill.options.Refusal;
import dev.waybill.options.Secret;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;

/** Connects through a driver that is named, so that a run loads only the drivers that it uses. */
public final class Drivers {
  /** The address's setting that names another driver class. */
  public static final String SETTING = "driver";

  private static final Map<List<String>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private Drivers() {}

  /** The address's login and settings, as a driver takes them. */
  public static Properties properties(Address address) {
    Properties properties = new Properties();
    properties.putAll(address.settings());
    properties.remove(SETTING);
    address.secrets().forEach((name, secret) -> properties.put(name, secret.reveal()));
    if (address.user() != null) {
      properties.put("user", address.user());
    }
    return properties;
  }

  /** Connects to {@code url}, or to the address's own JDBC URL if it is one. */
  public static Connection connect(
      Endpoint endpoint, String driverClass, String url, Properties properties)
      throws SQLException {
    Address address = endpoint.address();
    Secret typed = address.jdbcUrl();
    Connection connection =
        load(endpoint, address.settings().getOrDefault(SETTING, driverClass))
            .connect(typed == null ? url : typed.reveal(), properties);
    if (connection == null) {
      throw new Refusal(
          "The driver cannot read the address of " + endpoint + ". Check its spelling.");
    }
    return connection;
  }

  /** Finds the class path's drivers and those of the address's jars. */
  public static ClassLoader loader(Address address) {
    return LOADERS.computeIfAbsent(
        address.driverJars(),
        jars ->
            new URLClassLoader(
                jars.stream().map(Drivers::url).toArray(URL[]::new),
                Drivers.class.getClassLoader()));
  }

  private static URL url(String jar) {
    try {
      return Path.of(jar).toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Driver load(Endpoint endpoint, String name) {
    try {
      return Class.forName(name, true, loader(endpoint.address()))
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new Refusal(
          "There is no JDBC driver " + name + " for " + endpoint + ". Give its jar with --driver.");
    }
  }
}
