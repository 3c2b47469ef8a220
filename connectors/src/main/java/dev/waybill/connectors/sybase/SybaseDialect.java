package dev.waybill.connectors.sybase;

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
import dev.waybill.connectors.tsql.TsqlTypes;
import dev.waybill.options.Address;
import dev.waybill.options.Refusal;
import dev.waybill.options.Secret;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects to ASE, and knows its errors by number. */
final class SybaseDialect implements Dialect {
  private static final Logger LOG = LoggerFactory.getLogger(SybaseDialect.class);
  private static final String JTDS = "net.sourceforge.jtds.jdbc.Driver";
  private static final String JCONNECT = "com.sybase.jdbc4.jdbc.SybDriver";
  private static final String UTF8 = "utf8";
  private static final int OLDEST = 15_500;
  private static final int CLOSING_MILLIS = 1000;

  /** NULL; keys, checks and rules; truncation; overflow; too long for a row. */
  private static final Set<Integer> BAD_ROWS =
      Set.of(233, 515, 546, 547, 548, 552, 1505, 1508, 2601, 2615, 9502, 247, 3606, 511);

  /** A deadlock and a lock timeout. */
  private static final Set<Integer> PASSING = Set.of(1205, 12205);

  /** By default, the server cuts long values short without a word, both in and out. */
  private static final String SESSION =
      """
      set quoted_identifier on
      set textsize 2147483647
      set string_rtruncation on
      set arithabort arith_overflow on
      set arithabort numeric_truncation on
      set ansinull on
      set nocount off
      set transaction isolation level 1
      set lock wait %d
      """;

  /** Option 131 is the server's character set, and 103 its number of connections. */
  private static final String IDENTITY =
      """
      select @@servername, convert(varchar(26), d.crdate, 109), d.name, @@version_number,
             @@client_csname, @@maxpagesize,
             (select s.name from master.dbo.syscharsets s, master.dbo.sysconfigures c
              where c.config = 131 and s.id = c.value),
             (select c.value from master.dbo.sysconfigures c where c.config = 103),
             (select count(*) from master.dbo.sysprocesses p where p.suid > 0)
      from master.dbo.sysdatabases d where d.dbid = db_id()
      """;

  private final Endpoint endpoint;
  private volatile @Nullable SybaseDdl ddl;

  SybaseDialect(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  @Override
  public Connection connect() throws SQLException {
    Address address = endpoint.address();
    Secret typed = address.jdbcUrl();
    boolean jconnect =
        typed == null
            ? address.settings().getOrDefault(Drivers.SETTING, "").startsWith("com.sybase.")
            : typed.reveal().toLowerCase(Locale.ROOT).startsWith("jdbc:sybase:");
    String host = address.hosts() + (address.hosts().matches(".*:\\d+") ? "" : ":5000");
    String url =
        (jconnect ? "jdbc:sybase:Tds:" : "jdbc:jtds:sybase://") + host + "/" + address.database();
    // In its other modes, jTDS writes values into the SQL, or lets the server guess their types.
    Map<String, String> fixed =
        jconnect
            ? Map.of("charset", UTF8)
            : Map.of("charset", UTF8, "prepareSQL", "2", "useCursors", "false", "useLOBs", "false");
    return Tsql.withSettings(
        Drivers.connect(endpoint, jconnect ? JCONNECT : JTDS, url, Tsql.properties(address, fixed)),
        SESSION.formatted(endpoint.lockTimeout().toSeconds()));
  }

  @Override
  public Optional<String> probe() {
    return Optional.of("select 1");
  }

  /** jTDS has no abort, and its close waits for whatever the connection is doing. */
  @Override
  public void abort(Connection connection) {
    Thread closer = new Thread(() -> close(connection), "waybill-close");
    closer.setDaemon(true);
    closer.start();
    try {
      closer.join(CLOSING_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void close(Connection connection) {
    try {
      connection.close();
    } catch (SQLException | RuntimeException e) {
      LOG.debug("The connection was in use or closed already", e);
    }
  }

  @Override
  public Database.Identity identify(Connection connection) throws SQLException {
    return Jdbc.one(
        connection,
        IDENTITY,
        row -> {
          if (row.getInt(4) < OLDEST) {
            throw new Refusal("Waybill needs ASE 15.5 or later, and " + endpoint + " is older.");
          }
          if (!UTF8.equals(row.getString(5))) {
            throw new Refusal(
                "The session on %s has the character set %s, in which text could be altered. Leave charset out of the URL."
                    .formatted(endpoint, row.getString(5)));
          }
          ddl = new SybaseDdl(SybaseTypes.of(row.getString(7), row.getInt(6)));
          return new Database.Identity(
              row.getString(1) + " " + row.getString(2),
              row.getString(3),
              row.getInt(8) - row.getInt(9),
              List.of());
        });
  }

  @Override
  public Ddl ddl() {
    return requireNonNull(ddl);
  }

  @Override
  public Dictionary dictionary() {
    return new SybaseDictionary(ddl());
  }

  @Override
  public Reading reading() {
    return new SybaseReading(ddl());
  }

  @Override
  public Writing writing() {
    return new SybaseWriting(ddl(), endpoint.run());
  }

  @Override
  public Codec codec(ValueType type) {
    return SybaseCodecs.of(type, endpoint.role());
  }

  /** jTDS knows no bigdatetime or bigtime, so the server describes them as the coarser types. */
  @Override
  public ValueType type(ResultSetMetaData columns, int column) throws SQLException {
    ValueType described = Dialect.super.type(columns, column);
    return switch (TsqlTypes.family(described)) {
      case "datetime" -> ddl().type("bigdatetime");
      case "time" -> ddl().type("bigtime");
      default -> ddl().type(described.name().replace(" identity", ""));
    };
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
      case 229, 230, 10330, 10331, 10332 -> "Grant that permission, or --exclude the table.";
      case 1105 -> "Give that segment more room, and run the same command again.";
      case 1204 -> "Raise the server's 'number of locks', and run the same command again.";
      case 2403 ->
          "Some stored bytes are no text in the server's character set. Correct them, or copy a view that converts that column to varbinary.";
      case 12205 -> "Another session holds a lock. Let it finish, or raise --lock-timeout.";
      default -> "";
    };
  }
}
