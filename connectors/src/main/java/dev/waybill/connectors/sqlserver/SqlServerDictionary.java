package dev.waybill.connectors.sqlserver;

import dev.waybill.connectors.Relation;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Ddl;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.design.Sequence;
import dev.waybill.connectors.jdbc.Dictionary;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.tsql.Tsql;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The {@code sys} views, which list only what the user has some permission on. */
record SqlServerDictionary(Ddl ddl, Version version) implements Dictionary {
  /** The diagram tables of Management Studio are marked by a property, not as shipped. */
  private static final String RELATIONS =
      """
      select schema_name(o.schema_id), o.name, o.object_id, o.type,
             has_perms_by_name(concat(quotename(schema_name(o.schema_id)), '.', quotename(o.name)), 'OBJECT', 'SELECT')
      from sys.objects o
      where o.type in ('U', 'V') and o.is_ms_shipped = 0
        and not exists (select 1 from sys.extended_properties e
                        where e.class = 1 and e.major_id = o.object_id
                          and e.name = 'microsoft_database_tools_support')
      order by 1, 2
      """;

  /** Block predicates hide no rows. A filter applies to the table's owner too. */
  private static final String FILTERED =
      """
      select p.target_object_id, s.name
      from sys.security_predicates p join sys.security_policies s on s.object_id = p.object_id
      where p.predicate_type = 0 and s.is_enabled = 1
      """;

  private static final String MASKED =
      """
      select c.object_id, c.name
      from sys.masked_columns c join sys.objects o on o.object_id = c.object_id
      where c.is_masked = 1 and coalesce(has_perms_by_name(%s), 0) = 0
      """;

  private static final String UNMASKS_ALL = "quotename(db_name()), 'DATABASE', 'UNMASK'";
  private static final String UNMASKS_COLUMN =
      "concat(quotename(schema_name(o.schema_id)), '.', quotename(o.name)), 'OBJECT', 'UNMASK', quotename(c.name), 'COLUMN'";

  /**
   * Large values belong to a partition by its own id, and other data by that of its heap or tree.
   */
  private static final String SIZES =
      """
      select schema_name(o.schema_id), o.name, sum(a.used_pages),
             sum(case when a.type = 1 then p.rows else 0 end)
      from sys.objects o
      join sys.partitions p on p.object_id = o.object_id
      join sys.allocation_units a
        on a.container_id = case when a.type = 2 then p.partition_id else p.hobt_id end
      where o.type = 'U' and p.index_id in (0, 1)
      group by o.schema_id, o.name
      """;

  private static final int PAGE_BYTES = 8192;

  private static final String SEQUENCES =
      """
      select schema_name(s.schema_id), s.name, cast(s.current_value as decimal(38,0)),
             cast(s.increment as decimal(38,0)), cast(s.minimum_value as decimal(38,0)),
             cast(s.maximum_value as decimal(38,0)), s.is_cycling, %s
      from sys.sequences s
      """;

  private static final String ROUTINES =
      """
      select schema_name(o.schema_id), o.name, o.type_desc from sys.objects o
      where o.type in ('P', 'PC', 'FN', 'IF', 'TF', 'FS', 'FT', 'AF', 'SN', 'SP') and o.is_ms_shipped = 0
      order by 1, 2
      """;

  @Override
  public List<Relation> relations(Connection connection) throws SQLException {
    Map<Long, String> hiding = version.isAtLeast2016() ? hiding(connection) : Map.of();
    return Jdbc.list(
        connection,
        RELATIONS,
        row -> {
          TableName name = Tsql.table(row, 1);
          long id = row.getLong(3);
          String obstacle =
              row.getInt(5) == 1 ? hiding.get(id) : "may not be read by this user. Grant it SELECT";
          return new Relation(
              name,
              id,
              row.getString(4).startsWith("V") ? Relation.Sort.VIEW : Relation.Sort.TABLE,
              List.of(),
              obstacle == null ? null : name + " " + obstacle + ", or --exclude the table.");
        });
  }

  /** What would show the copy and the proof the same wrong rows, by table. */
  private Map<Long, String> hiding(Connection connection) throws SQLException {
    Map<Long, String> reasons = new HashMap<>();
    Jdbc.each(
        connection,
        MASKED.formatted(version.isAtLeast2022() ? UNMASKS_COLUMN : UNMASKS_ALL),
        row ->
            reasons.put(
                row.getLong(1),
                "has the masked column %s, whose values this user cannot see. Grant it UNMASK"
                    .formatted(row.getString(2))));
    Jdbc.each(
        connection,
        FILTERED,
        row ->
            reasons.put(
                row.getLong(1),
                "is under row-level security, which may hide rows. Run ALTER SECURITY POLICY %s WITH (STATE = OFF)"
                    .formatted(row.getString(2))));
    return reasons;
  }

  @Override
  public void describe(Connection connection, Designs into) throws SQLException {
    new SqlServerColumns(ddl, version).describe(connection, into);
    SqlServerKeys.describe(connection, into);
  }

  @Override
  public Map<TableName, Size> sizes(Connection connection, List<TableName> tables)
      throws SQLException {
    Map<TableName, Size> sizes = new HashMap<>();
    Jdbc.each(
        connection,
        SIZES,
        row ->
            sizes.put(Tsql.table(row, 1), new Size(row.getLong(3) * PAGE_BYTES, row.getLong(4))));
    return sizes;
  }

  /** The current value is the last one given, or else the first. Before 2017 nothing says which. */
  @Override
  public List<Sequence> sequences(Connection connection) throws SQLException {
    return Jdbc.list(
        connection,
        SEQUENCES.formatted(
            version.isAtLeast2017()
                ? "case when s.last_used_value is null then 0 else 1 end"
                : "1"),
        row -> {
          BigDecimal current = row.getBigDecimal(3);
          BigDecimal step = row.getBigDecimal(4);
          return new Sequence(
              Tsql.table(row, 1),
              Tsql.clamped(row.getInt(8) == 1 ? current.add(step) : current),
              Tsql.clamped(step),
              Tsql.clamped(row.getBigDecimal(5)),
              Tsql.clamped(row.getBigDecimal(6)),
              row.getBoolean(7));
        });
  }

  @Override
  public List<String> leftBehind(Connection connection) throws SQLException {
    return Jdbc.list(
        connection,
        ROUTINES,
        row ->
            row.getString(3).toLowerCase(Locale.ROOT).replace("sql_", "").replace('_', ' ')
                + " "
                + Tsql.table(row, 1));
  }

  @Override
  public List<String> takenNames(Connection connection) throws SQLException {
    return Jdbc.list(
        connection,
        "select o.name from sys.objects o where o.is_ms_shipped = 0",
        row -> row.getString(1));
  }

  @Override
  public List<String> schemas(Connection connection) throws SQLException {
    return Jdbc.list(connection, "select s.name from sys.schemas s", row -> row.getString(1));
  }
}
