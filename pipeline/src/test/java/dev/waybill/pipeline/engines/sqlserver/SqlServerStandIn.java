package dev.waybill.pipeline.engines.sqlserver;

import dev.waybill.connectors.design.DeclaredType;
import dev.waybill.pipeline.engines.tsql.Catalog;
import dev.waybill.pipeline.engines.tsql.Commands;
import dev.waybill.pipeline.engines.tsql.Fault;
import dev.waybill.pipeline.engines.tsql.Session;
import dev.waybill.pipeline.engines.tsql.StandIn;
import dev.waybill.pipeline.engines.tsql.Tokens;
import dev.waybill.pipeline.engines.tsql.View;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands in for mssql-jdbc and SQL Server 2019. */
public final class SqlServerStandIn extends StandIn {
  private static final Map<String, String> FUNCTIONS = new HashMap<>();
  private static final Pattern RANGE =
      Pattern.compile(
          "(?s).* from (" + Tokens.NAME + ") where .*?(" + Tokens.NAME + ") [<>]=? \\?.*");

  static {
    List.of(
            "db_name schema_name object_name object_schema_name col_name type_name quotename concat serverproperty databasepropertyex nchar replicate sysdatetime"
                .split(" "))
        .forEach(name -> FUNCTIONS.put(name, "text"));
    List.of("object_id has_perms_by_name ident_current collationproperty next_value".split(" "))
        .forEach(name -> FUNCTIONS.put(name, "number"));
  }

  @Override
  protected String database(String url, Properties properties) {
    return url.startsWith("jdbc:sqlserver://")
        ? properties.getProperty("databaseName", "master")
        : null;
  }

  @Override
  protected boolean ignoresCase() {
    return true;
  }

  @Override
  protected boolean allowsNullByDefault() {
    return true;
  }

  @Override
  protected int number(Fault fault) {
    return fault.sqlServer;
  }

  @Override
  protected Commands commands() {
    return SqlServerCommands.ALL;
  }

  @Override
  protected Set<String> keywords() {
    return Set.of("offset", "rows", "fetch", "next", "only");
  }

  @Override
  protected Set<String> newerMethods() {
    return Set.of("isValid", "abort", "getNetworkTimeout", "setNetworkTimeout");
  }

  @Override
  protected Optional<View> view(Session session, String name) {
    return name.startsWith("sys.")
        ? Optional.of(new SqlServerViews(session).named(name.substring("sys.".length())))
        : Optional.empty();
  }

  @Override
  protected Map<String, String> functions() {
    return FUNCTIONS;
  }

  @Override
  protected Object function(Session session, String name, List<String> arguments) {
    if (arguments.stream().anyMatch(Objects::isNull)) {
      return null;
    }
    Catalog catalog = session.catalog;
    String first = arguments.isEmpty() ? "" : arguments.get(0);
    return switch (name) {
      case "@@max_connections" -> 32767;
      case "convert" ->
          SqlServerValues.convert(DeclaredType.parse(first), arguments.get(1), arguments.get(2));
      case "db_name" -> catalog.name;
      case "schema_name" -> catalog.schemaName(first);
      case "object_id" -> catalog.find(Tokens.tableName(first)).map(Catalog.Table::id).orElse(null);
      case "object_name" -> catalog.objectName(first);
      case "object_schema_name" ->
          catalog.owner(first).map(table -> table.name().schema()).orElse(null);
      case "col_name" -> catalog.columnName(first, arguments.get(1));
      case "type_name" -> SqlServerViews.TYPES.get(Integer.parseInt(first));
      case "quotename" -> "[" + first.replace("]", "]]") + "]";
      case "concat" -> String.join("", arguments);
      case "nchar" -> String.valueOf((char) Integer.parseInt(first));
      case "replicate" -> first.repeat(Integer.parseInt(arguments.get(1)));
      case "sysdatetime" -> LocalDateTime.now(ZoneOffset.UTC);
      case "serverproperty" ->
          Map.of("ServerName", "STANDIN", "ProductVersion", "15.0.4153.1", "EngineEdition", "3")
              .get(first);
      case "databasepropertyex" ->
          Map.of("Collation", SqlServerValues.COLLATION).get(arguments.get(1));
      case "collationproperty" ->
          arguments.get(1).equals("CodePage") ? SqlServerValues.CODE_PAGES.get(first) : null;
      case "ident_current" ->
          catalog.table(first).identity().map(column -> column.identity().current).orElse(null);
      case "next_value" -> catalog.sequence(first).next();
      case "has_perms_by_name" ->
          permission(session, first, arguments.get(1) + " " + arguments.get(2));
      default -> throw Fault.SYNTAX.because("Must declare the scalar variable " + name);
    };
  }

  /** NULL for a permission that such an object does not have. */
  private static Boolean permission(Session session, String object, String permission) {
    if (permission.equals("OBJECT SELECT")) {
      return session.catalog.find(Tokens.tableName(object)).map(session::mayRead).orElse(false);
    }
    return permission.matches(
            "OBJECT (INSERT|DELETE|ALTER)|SCHEMA ALTER|DATABASE (CREATE TABLE|VIEW DEFINITION|UNMASK)")
        ? !session.isReader()
        : null;
  }

  @Override
  protected String storage(DeclaredType type) {
    return SqlServerValues.storage(type);
  }

  @Override
  protected Object store(Session session, DeclaredType type, Object value) {
    return SqlServerValues.store(type, value);
  }

  @Override
  protected String longestText() {
    return "nvarchar";
  }

  @Override
  protected void checkIndex(Catalog.Table table, Catalog.Index index) {
    for (Catalog.Column column : index.columns().stream().map(table::column).toList()) {
      Fault.UNFIT_KEY.unless(
          !column.type().arguments().contains("max")
              && !column.family().matches("n?text|image|xml"),
          column.name() + " is of a type that is invalid for use as a key column");
    }
  }

  /** The server would accept it, but compare in another order than the index has. */
  @Override
  protected void checkStatement(Session session, String statement) {
    Matcher range = RANGE.matcher(statement);
    Fault.SYNTAX.unless(
        !range.matches()
            || !session
                .catalog
                .table(range.group(1))
                .column(Tokens.name(range.group(2)))
                .family()
                .matches("(var)?char"),
        "A varchar is compared with a Unicode parameter.");
  }

  /** A wait for a lock ends at once. */
  @Override
  protected int procedure(Session session, String call, Map<Integer, Object> arguments) {
    if (!call.equals("{? = call sp_getapplock(?, ?, ?, ?)}")
        || !arguments.get(3).equals("Exclusive")
        || !arguments.get(4).equals("Session")) {
      return super.procedure(session, call, arguments);
    }
    String resource = (String) arguments.get(2);
    synchronized (session.catalog) {
      if (session.catalog.sessions.stream()
          .anyMatch(other -> other != session && other.locks.contains(resource))) {
        return -1;
      }
      session.locks.add(resource);
      return 0;
    }
  }
}
