package dev.waybill.pipeline.engines.tsql;

import dev.waybill.connectors.design.DeclaredType;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A driver with its server inside. A subclass says what its engine knows, and all else is refused.
 */
public abstract class StandIn implements Driver {
  private static final Map<String, Catalog> DATABASES = new ConcurrentHashMap<>();

  /** A database that has been connected to. */
  public static Catalog catalog(String name) {
    return DATABASES.get(name);
  }

  /** The database that a URL and its properties name, or null for a URL of another driver. */
  protected abstract String database(String url, Properties properties);

  protected abstract boolean ignoresCase();

  protected abstract boolean allowsNullByDefault();

  protected abstract int number(Fault fault);

  protected abstract Commands commands();

  protected abstract Optional<View> view(Session session, String name);

  /** By name, whether each built-in function gives "text" or a "number". */
  protected abstract Map<String, String> functions();

  /** A function's value or a global variable's. "convert" takes a type, a value and a style. */
  protected abstract Object function(Session session, String name, List<String> arguments);

  /** The H2 type for a declaration. Dates are kept as text that sorts as they do. */
  protected abstract String storage(DeclaredType type);

  /** What a column of this type holds once it is given the value. */
  protected abstract Object store(Session session, DeclaredType type, Object value);

  protected abstract String longestText();

  protected abstract void checkIndex(Catalog.Table table, Catalog.Index index);

  protected void checkColumn(Catalog.Column column) {}

  protected void checkStatement(Session session, String statement) {}

  protected void beforeDefinition(Session session) throws SQLException {}

  protected Set<String> keywords() {
    return Set.of();
  }

  /** Those of JDBC 4. */
  protected Set<String> newerMethods() {
    return Set.of();
  }

  /** What the driver sends for a NULL of this JDBC type. */
  protected Object nullOf(int type) {
    return null;
  }

  protected int procedure(Session session, String call, Map<Integer, Object> arguments) {
    throw Fault.SYNTAX.because("Could not find stored procedure " + call);
  }

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    String database = database(url, properties);
    if (database == null) {
      return null;
    }
    Catalog catalog =
        DATABASES.computeIfAbsent(
            database,
            name -> new Catalog(name, ignoresCase() ? ";CASE_INSENSITIVE_IDENTIFIERS=TRUE" : ""));
    return new Proxies(new Session(this, catalog, properties)).connection();
  }

  @Override
  public boolean acceptsURL(String url) {
    return database(url, new Properties()) != null;
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public java.util.logging.Logger getParentLogger() {
    return java.util.logging.Logger.getGlobal();
  }
}
