package dev.waybill.connectors.sqlserver;

import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Failure;
import dev.waybill.connectors.design.Ddl;
import dev.waybill.connectors.jdbc.Codec;
import dev.waybill.connectors.jdbc.Dialect;
import dev.waybill.connectors.jdbc.Dictionary;
import dev.waybill.connectors.jdbc.Drivers;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.jdbc.Reading;
import dev.waybill.connectors.jdbc.Writing;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.tsql.Tsql;
import dev.waybill.options.Address;
import dev.waybill.options.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Connects to SQL Server, and knows its errors by number: their SQL states say little. */
final class SqlServerDialect implements Dialect {
  private static final String DRIVER = "com.microsoft.sqlserver.jdbc.SQLServerDriver";
  private static final Pattern HOST = Pattern.compile("\\[?(.+?)]?(?::(\\d+))?");
  private static final int OLDEST = 11;

  /** NULL, keys and checks; truncation; overflow; too long for a row or an index; bulk's own. */
  private static final Set<Integer> BAD_ROWS =
      Set.of(515, 547, 1505, 2601, 2627, 2628, 8152, 220, 232, 8115, 511, 1946, 4815, 4869);

  /** A deadlock, a lock timeout, and Azure moving or throttling the database. */
  private static final Set<Integer> PASSING = Set.of(1205, 1222, 40197, 40501, 40613);

  private static final String SESSION =
      """
      set ansi_nulls on
      set ansi_padding on
      set ansi_warnings on
      set arithabort on
      set concat_null_yields_null on
      set quoted_identifier on
      set numeric_roundabort off
      set xact_abort off
      set nocount off
      set textsize 2147483647
      set transaction isolation level read committed
      set lock_timeout %d
      """;

  private static final String IDENTITY =
      """
      select cast(serverproperty('ServerName') as nvarchar(128)),
             convert(varchar(40), d.create_date, 121), d.name,
             cast(serverproperty('ProductVersion') as nvarchar(128)),
             cast(serverproperty('EngineEdition') as int),
             cast(databasepropertyex(db_name(), 'Collation') as nvarchar(128)), @@max_connections,
             has_perms_by_name(quotename(db_name()), 'DATABASE', 'VIEW DEFINITION')
      from sys.databases d where d.name = db_name()
      """;

  private final Endpoint endpoint;
  private volatile @Nullable Server server;

  /** What depends on the server. */
  private record Server(SqlServerTypes types, SqlServerDdl ddl, Version version) {}

  SqlServerDialect(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  @Override
  public Connection connect() throws SQLException {
    Address address = endpoint.address();
    // Properties prevail over a URL's. A connection that is quietly made anew has lost its locks.
    Properties properties =
        Tsql.properties(
            address,
            Map.of(
                "sendStringParametersAsUnicode", "true",
                "responseBuffering", "adaptive",
                "selectMethod", "direct",
                "useBulkCopyForBatchInsert", "false",
                "connectRetryCount", "0"));
    properties.remove(SqlServerWriting.BULK_SETTING);
    Matcher host = HOST.matcher(address.hosts());
    if (host.matches()) {
      properties.put("serverName", host.group(1));
      Optional.ofNullable(host.group(2)).ifPresent(port -> properties.put("portNumber", port));
      properties.put("databaseName", address.database());
    }
    return Tsql.withSettings(
        Drivers.connect(endpoint, DRIVER, "jdbc:sqlserver://", properties),
        SESSION.formatted(endpoint.lockTimeout().toMillis()));
  }

  @Override
  public Database.Identity identify(Connection connection) throws SQLException {
    Map<String, Integer> codePages = SqlServerTypes.codePages(connection);
    return Jdbc.one(
        connection,
        IDENTITY,
        row -> {
          Version version = Version.of(row.getString(4), row.getInt(5));
          if (version.major() < OLDEST) {
            throw new Refusal(
                "Waybill needs SQL Server 2012 or later, and %s has version %s."
                    .formatted(endpoint, row.getString(4)));
          }
          SqlServerTypes types = new SqlServerTypes(codePages, row.getString(6));
          server = new Server(types, new SqlServerDdl(types), version);
          return new Database.Identity(
              row.getString(1) + " " + row.getString(2),
              row.getString(3),
              row.getInt(7),
              row.getInt(8) == 1 ? List.of() : List.of(blindness()));
        });
  }

  private String blindness() {
    return "Without VIEW DEFINITION on %s, Waybill cannot see defaults or the tables that this user may not read, and counts each table to rule out row-level security."
        .formatted(endpoint);
  }

  private Server server() {
    return requireNonNull(server);
  }

  @Override
  public Ddl ddl() {
    return server().ddl;
  }

  @Override
  public Dictionary dictionary() {
    return new SqlServerDictionary(ddl(), server().version);
  }

  @Override
  public Reading reading() {
    return new SqlServerReading(ddl(), server().version);
  }

  @Override
  public Writing writing() {
    return new SqlServerWriting(ddl(), endpoint.address());
  }

  @Override
  public Codec codec(ValueType type) {
    return SqlServerCodecs.of(type, server().types.collation(type.name()));
  }

  @Override
  public Failure.Cause cause(SQLException e) {
    if (BAD_ROWS.contains(e.getErrorCode())) {
      return Failure.Cause.BAD_ROW;
    }
    return PASSING.contains(e.getErrorCode()) ? Failure.Cause.TRANSIENT : Dialect.super.cause(e);
  }

  @Override
  public String remedy(SQLException e) {
    return switch (e.getErrorCode()) {
      case 18456 -> "Check the user, the password and the database's name.";
      case 4060 -> "Check the database's name, and that this login has a user there.";
      case 229, 230, 262, 1088 -> "Grant that permission, or --exclude the table.";
      case 1222 -> "Another session holds a lock. Let it finish, or raise --lock-timeout.";
      case 2557 -> "Reseeding an identity takes the schema's owner. Add this user to db_ddladmin.";
      case 3958 -> "Give tempdb more room for row versions, and run the same command again.";
      case 3961 -> "A table was altered or truncated meanwhile. Run the same command again.";
      case 9002 -> "Give the transaction log more room, and run the same command again.";
      default ->
          words(e).contains("PKIX")
              ? "Give the server's certificate with ?trustStore=FILE, or accept any with ?trustServerCertificate=true."
              : "";
    };
  }
}
