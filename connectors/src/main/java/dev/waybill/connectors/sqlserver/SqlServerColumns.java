package dev.waybill.connectors.sqlserver;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Ddl;
import dev.waybill.connectors.design.Default;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.tsql.Tsql;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads tables' columns, with their defaults and identities. */
record SqlServerColumns(Ddl ddl, Version version) {
  /** An alias type is read as the type that it stands for, which takes no permission on it. */
  private static final String COLUMNS =
      """
      select schema_name(o.schema_id), o.name, c.name,
             type_name(case when c.user_type_id > 255 and c.system_type_id <> 240
                            then c.system_type_id else c.user_type_id end),
             c.max_length, c.precision, c.scale, c.collation_name, c.is_nullable,
             case when c.is_computed = 1 or c.is_column_set = 1 or %s then 1 else 0 end,
             case when %s then 1 else 0 end, c.default_object_id, d.definition
      from sys.objects o
      join sys.columns c on c.object_id = o.object_id
      left join sys.default_constraints d on d.object_id = c.default_object_id
      where o.type in ('U', 'V') and o.is_ms_shipped = 0
      order by o.object_id, c.column_id
      """;

  private static final String IDENTITIES =
      """
      select schema_name(o.schema_id), o.name, i.name, cast(i.increment_value as decimal(38,0)),
             cast(i.last_value as decimal(38,0)),
             ident_current(concat(quotename(schema_name(o.schema_id)), '.', quotename(o.name)))
      from sys.objects o join sys.identity_columns i on i.object_id = o.object_id
      where o.type = 'U'
      """;

  private static final Pattern NEXT_VALUE =
      Pattern.compile("(?i)\\(next value for (?:\\[([^]]+)]\\.)?\\[([^]]+)]\\)");

  /**
   * An identity column.
   *
   * @param used whether it has given {@code current}. If not, that is its next value.
   */
  record Identity(
      TableName table, String column, BigDecimal step, BigDecimal current, boolean used) {}

  static List<Identity> identities(Connection connection) throws SQLException {
    return Jdbc.list(
        connection,
        IDENTITIES,
        row -> {
          BigDecimal last = row.getBigDecimal(5);
          return new Identity(
              Tsql.table(row, 1),
              row.getString(3),
              row.getBigDecimal(4),
              last != null ? last : requireNonNullElse(row.getBigDecimal(6), BigDecimal.ONE),
              last != null);
        });
  }

  void describe(Connection connection, Designs into) throws SQLException {
    Jdbc.each(
        connection,
        version.isAtLeast2016()
            ? COLUMNS.formatted("c.generated_always_type <> 0", "c.encryption_type is not null")
            : COLUMNS.formatted("1 = 0", "1 = 0"),
        row -> column(row, into.of(Tsql.table(row, 1))));
    for (Identity identity : identities(connection)) {
      Designs.Builder table = into.of(identity.table);
      table.counter(
          identity.column,
          Tsql.clamped(identity.used ? identity.current.add(identity.step) : identity.current));
      if (identity.step.compareTo(BigDecimal.ONE) != 0) {
        table.leave("the step " + identity.step + " of identity column " + identity.column);
      }
    }
  }

  private void column(ResultSet row, Designs.Builder table) throws SQLException {
    String name = row.getString(3);
    String family = requireNonNullElse(row.getString(4), "a type that this user may not see");
    String collation = requireNonNullElse(row.getString(8), "");
    String declared =
        family
            + arguments(family, row.getInt(5), row.getInt(6), row.getInt(7))
            + (collation.isEmpty() ? "" : " collate " + collation);
    ValueType type = ddl.type(row.getInt(11) == 1 ? "encrypted " + declared : declared);
    table.column(new Field(name, ddl.quote(name), type), !row.getBoolean(9));
    if (row.getInt(10) == 1 || family.equals("timestamp")) {
      table.generated(name);
    }
    if (family.equals("datetimeoffset")) {
      table.leave("the offsets in column " + name + ", whose instants are copied in UTC,");
    }
    if (collation.contains("_CI")) {
      table.leave("the case-blind comparison of text, unless the target is SQL Server,");
    }
    if (row.getInt(12) != 0) {
      fill(table, name, row.getString(13));
    }
  }

  private static void fill(Designs.Builder table, String column, @Nullable String definition) {
    String sql = requireNonNullElse(definition, "(hidden without VIEW DEFINITION)");
    Matcher next = NEXT_VALUE.matcher(sql);
    if (next.matches()) {
      table.defaultValue(
          column,
          new Default.Next(new TableName(requireNonNullElse(next.group(1), "dbo"), next.group(2))));
    } else {
      table.defaultSql(column, sql);
    }
  }

  private static String arguments(String family, int bytes, int precision, int scale) {
    return switch (family) {
      case "char", "varchar", "binary", "varbinary" -> bytes < 0 ? "(max)" : "(" + bytes + ")";
      case "nchar", "nvarchar" -> bytes < 0 ? "(max)" : "(" + bytes / 2 + ")";
      case "decimal", "numeric" -> "(" + precision + "," + scale + ")";
      case "time", "datetime2", "datetimeoffset" -> "(" + scale + ")";
      default -> "";
    };
  }
}
