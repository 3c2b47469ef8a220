package dev.waybill.connectors.generic;

import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Relation;
import dev.waybill.connectors.jdbc.Codec;
import dev.waybill.connectors.jdbc.Codecs;
import dev.waybill.connectors.jdbc.Dialect;
import dev.waybill.connectors.jdbc.Dictionary;
import dev.waybill.connectors.jdbc.Drivers;
import dev.waybill.connectors.jdbc.Reading;
import dev.waybill.connectors.jdbc.Writing;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Misfit;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Cells;
import dev.waybill.options.Refusal;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Assumes JDBC 4.2 and standard SQL, and no more. */
final class GenericDialect implements Dialect, Reading {
  private final Endpoint endpoint;
  private @Nullable Driver driver;
  private volatile @Nullable GenericDdl ddl;

  GenericDialect(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  @Override
  public Connection connect() throws SQLException {
    String url = requireNonNull(endpoint.address().jdbcUrl()).reveal();
    Connection connection = driver(url).connect(url, Drivers.properties(endpoint.address()));
    if (connection
        .getMetaData()
        .supportsTransactionIsolationLevel(Connection.TRANSACTION_READ_COMMITTED)) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }
    return connection;
  }

  private synchronized Driver driver(String url) throws SQLException {
    try {
      for (Iterator<Driver> all =
              ServiceLoader.load(Driver.class, Drivers.loader(endpoint.address())).iterator();
          driver == null && all.hasNext(); ) {
        Driver candidate = all.next();
        driver = candidate.acceptsURL(url) ? candidate : null;
      }
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new Refusal(
          "A driver cannot be loaded: %s. Give every jar that it needs with --driver."
              .formatted(e.getMessage()));
    }
    if (driver == null) {
      throw new Refusal(
          "No JDBC driver takes the address of "
              + endpoint
              + ". Check its spelling, and give the driver's jar with --driver.");
    }
    return driver;
  }

  @Override
  public Database.Identity identify(Connection connection) throws SQLException {
    DatabaseMetaData about = connection.getMetaData();
    ddl = GenericDdl.read(connection);
    List<String> warnings =
        endpoint.role().equals("target")
            ? List.of(
                "Waybill knows the target only through its driver: it neither switches triggers off nor advances auto-increment counters there.")
            : List.of();
    int limit = about.getMaxConnections();
    return new Database.Identity(
        endpoint.address().toString(),
        String.valueOf(connection.getCatalog()),
        limit == 0 ? Integer.MAX_VALUE : limit,
        warnings);
  }

  @Override
  public boolean knowsItsServer() {
    return false;
  }

  /** Some drivers' abort does nothing, and some close only a connection with no open work. */
  @Override
  public void abort(Connection connection) throws SQLException {
    try (connection) {
      connection.rollback();
    }
  }

  @Override
  public GenericDdl ddl() {
    return requireNonNull(ddl);
  }

  @Override
  public Dictionary dictionary() {
    return new GenericDictionary(ddl());
  }

  @Override
  public Reading reading() {
    return this;
  }

  @Override
  public Writing writing() {
    return new GenericWriting(ddl(), dictionary());
  }

  /** A driver's word on a number's digits is not always kept. */
  @Override
  public Codec codec(ValueType type) {
    Codec standard = Codecs.standard(type.kind());
    if (type.kind() != Kind.DECIMAL || !type.isLimited()) {
      return standard;
    }
    return standard.reading(
        Codecs.reader(
            ResultSet::getBigDecimal,
            (value, out) -> {
              BigDecimal bare = value.stripTrailingZeros();
              if (bare.signum() == 0
                  || (bare.scale() <= type.scale()
                      && bare.precision() - bare.scale() <= type.precision() - type.scale())) {
                Cells.addDecimal(value, out);
              } else {
                out.addMisfit(Misfit.OTHER_TYPE, value.toPlainString());
              }
            }));
  }

  @Override
  public ValueType type(ResultSetMetaData columns, int column) throws SQLException {
    return ddl()
        .type(
            columns.getColumnTypeName(column),
            columns.getColumnType(column),
            columns.getPrecision(column),
            columns.getScale(column));
  }

  @Override
  public Hold hold(Opener opener, List<Relation> tables, int readers) {
    return Hold.none(
        "JDBC has no snapshot that connections can share, so stop all writes to "
            + endpoint
            + " while Waybill reads it.");
  }

  @Override
  public Optional<String> skipping(long rows) {
    return Optional.empty();
  }
}
