package dev.waybill.pipeline.engines.tsql;

import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One connection, as the server sees it. */
public final class Session {
  private static final Pattern ROWS =
      Pattern.compile("(?is)(select|insert|delete|update(?! statistics))\\s.*");
  private static final Pattern INSERT =
      Pattern.compile("(?is)insert into (" + Tokens.NAME + ") \\((.*?)\\) (?:values|select).*");

  public final StandIn engine;
  public final Catalog catalog;
  public final Properties properties;
  public final Map<String, String> settings = new ConcurrentHashMap<>();
  public final Set<String> locks = ConcurrentHashMap.newKeySet();
  public final Connection storage;
  public volatile boolean inTransaction;
  private Catalog.Table givenIdentity;

  Session(StandIn engine, Catalog catalog, Properties properties) throws SQLException {
    this.engine = engine;
    this.catalog = catalog;
    this.properties = properties;
    this.storage = catalog.open();
    catalog.sessions.add(this);
  }

  /** The login "reader" has SELECT and nothing else. */
  public boolean isReader() {
    return "reader".equals(properties.getProperty("user"));
  }

  public boolean mayRead(Catalog.Table table) {
    return !isReader() || !table.marks().contains("denied");
  }

  public void requireReadable(Catalog.Table table) {
    Fault.DENIED.unless(
        mayRead(table), "SELECT permission denied on object " + table.name().name());
  }

  /** The condition for the rows that this session sees, if some are hidden from it. */
  Optional<String> filter(Catalog.Table table) {
    return table.marks().stream()
        .filter(
            mark -> mark.startsWith("all see ") || (isReader() && mark.startsWith("reader sees ")))
        .map(mark -> mark.split(" ", 3)[2])
        .findFirst();
  }

  void requireWriter() {
    Fault.DENIED.unless(!isReader() && !catalog.options.contains("read_only"), "Permission denied");
  }

  void giveIdentity(Catalog.Table table, boolean on) {
    Fault.SYNTAX.unless(
        table.identity().isPresent(), table.name() + " does not have the identity property.");
    Fault.IDENTITY_ELSEWHERE.unless(
        !on || givenIdentity == null || givenIdentity.id() == table.id(),
        "IDENTITY_INSERT is already ON");
    givenIdentity = on ? table : null;
  }

  /** Runs SQL in H2 itself. */
  public void store(String sql) throws SQLException {
    Jdbc.execute(storage, sql);
  }

  public long rows(Catalog.Table table) {
    try {
      return Jdbc.one(storage, "select count(*) from " + table.stored(), row -> row.getLong(1));
    } catch (SQLException e) {
      throw Fault.of(e);
    }
  }

  /** The pages that a table's rows would fill, at 30 bytes for each value. */
  public long pages(Catalog.Table table, int pageBytes) {
    return 1 + rows(table) * table.columns().size() * 30 / pageBytes;
  }

  static boolean concernsRows(String sql) {
    return ROWS.matcher(sql.strip()).matches();
  }

  /** A SET in a prepared statement would end with it, so only plain statements come here. */
  void command(String sql) throws SQLException {
    for (String statement : sql.startsWith("set ") ? sql.lines().toList() : List.of(sql)) {
      engine.commands().run(this, statement.strip());
    }
  }

  PreparedStatement prepare(String sql) throws SQLException {
    String statement = sql.strip();
    if (!statement.regionMatches(true, 0, "select", 0, 6)) {
      requireWriter();
    }
    Matcher insert = INSERT.matcher(statement);
    if (insert.matches()) {
      checkInsert(catalog.table(insert.group(1)), Tokens.names(insert.group(2)));
    }
    engine.checkStatement(this, statement);
    catalog.beforeStatement.accept(statement);
    inTransaction = !storage.getAutoCommit();
    return storage.prepareStatement(new Translator(this).translate(statement));
  }

  private void checkInsert(Catalog.Table table, List<String> columns) {
    boolean given = table.identity().filter(column -> columns.contains(column.name())).isPresent();
    boolean allowed = givenIdentity != null && givenIdentity.id() == table.id();
    Fault.IDENTITY_OFF.unless(
        allowed || !given,
        "Cannot insert explicit value for identity column when IDENTITY_INSERT is OFF.");
    Fault.IDENTITY_ON.unless(
        given || !allowed,
        "Explicit value must be specified for identity column when IDENTITY_INSERT is ON.");
    Fault.SYNTAX.unless(
        columns.stream()
            .noneMatch(column -> table.column(column).family().matches("timestamp|rowversion")),
        "Cannot insert into a timestamp column.");
  }

  void close() throws SQLException {
    catalog.sessions.remove(this);
    storage.close();
  }
}
