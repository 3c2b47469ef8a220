package dev.waybill.connectors.firebird;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Ddl;
import dev.waybill.connectors.design.Default;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.rows.ValueType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;

/**
 * Reads columns, with their domains' types, defaults and NOT NULL. Names in the catalog are padded.
 */
record ColumnCatalog(Ddl ddl) {
  private static final String COLUMNS =
      """
      select trim(trailing from c.rdb$relation_name) as relation, trim(trailing from c.rdb$field_name) as name,
             f.rdb$field_type as code, f.rdb$field_sub_type as subtype, f.rdb$field_precision as digits,
             -f.rdb$field_scale as scale, f.rdb$dimensions as dimensions,
             coalesce(nullif(f.rdb$character_length, 0), f.rdb$field_length / s.rdb$bytes_per_character) as letters,
             lower(trim(s.rdb$character_set_name)) as letter_set, o.rdb$collation_id as ordering_id,
             trim(trailing from o.rdb$collation_name) as ordering,
             c.rdb$null_flag = 1 or f.rdb$null_flag = 1 as required,
             coalesce(c.rdb$default_source, f.rdb$default_source) as filler,
             f.rdb$computed_blr is not null and r.rdb$view_blr is null as derived,
             trim(trailing from c.rdb$generator_name) as counter,
             iif(f.rdb$validation_blr is null, null, trim(trailing from f.rdb$field_name)) as checked_domain,
             c.rdb$description is not null or r.rdb$description is not null as commented
      from rdb$relations r
      join rdb$relation_fields c on c.rdb$relation_name = r.rdb$relation_name
      join rdb$fields f on f.rdb$field_name = c.rdb$field_source
      left join rdb$character_sets s on s.rdb$character_set_id = coalesce(f.rdb$character_set_id, 0)
      left join rdb$collations o on o.rdb$character_set_id = s.rdb$character_set_id
                                and o.rdb$collation_id = coalesce(c.rdb$collation_id, f.rdb$collation_id, 0)
      where coalesce(r.rdb$system_flag, 0) = 0
      order by c.rdb$field_position, c.rdb$field_id
      """;

  /**
   * @param counters the next value of each identity's generator that this user may read
   */
  void describe(Connection connection, Designs into, Map<String, Long> counters)
      throws SQLException {
    Jdbc.each(
        connection,
        COLUMNS,
        row -> {
          TableName table = new TableName("", row.getString("relation"));
          if (into.tables().contains(table)) {
            describe(row, into.of(table), counters);
          }
        });
  }

  private void describe(ResultSet row, Designs.Builder table, Map<String, Long> counters)
      throws SQLException {
    String name = row.getString("name");
    ValueType type =
        ddl.type(row.getInt("dimensions") > 0 ? "array of " + declaration(row) : declaration(row));
    table.column(new Field(name, ddl.quote(name), type), row.getBoolean("required"));
    String filler =
        requireNonNullElse(row.getString("filler"), "").replaceFirst("(?i)^\\s*default\\s*", "");
    if (row.getString("counter") != null) {
      table.counter(name, counters.getOrDefault(row.getString("counter"), 1L));
    } else if (row.getBoolean("derived")) {
      table.generated(name);
    } else if (type.kind().isTime() && filler.matches("(?i)'now'\\s*")) {
      table.defaultValue(name, new Default.Now());
    } else {
      table.defaultSql(name, filler);
    }
    if (row.getString("checked_domain") != null) {
      table.leave("the check of domain " + row.getString("checked_domain"));
    }
    if (type.kind().isText() && row.getInt("ordering_id") != 0) {
      table.leave(
          "collation %s of column %s, unless the target is Firebird,"
              .formatted(row.getString("ordering"), name));
    }
    if (row.getBoolean("commented")) {
      table.leave("comments");
    }
  }

  /** A DATE of dialect 1 is stored as a timestamp, and its wide NUMERIC as a double. */
  private String declaration(ResultSet row) throws SQLException {
    int code = row.getInt("code");
    return switch (code) {
      case 7 -> number(row, "smallint", 1, 4);
      case 8 -> number(row, "integer", 5, 9);
      case 16 -> number(row, "bigint", 10, 18);
      case 26 -> number(row, "int128", 19, 38);
      case 10 -> "float";
      case 27 -> "double precision";
      case 24 -> "decfloat(16)";
      case 25 -> "decfloat(34)";
      case 23 -> "boolean";
      case 12 -> "date";
      case 13 -> "time";
      case 35 -> "timestamp";
      case 28 -> FirebirdTypes.ZONED_TIME;
      case 29 -> "timestamp with time zone";
      case 14 -> text(row, "char");
      case 37 -> text(row, "varchar");
      case 261 ->
          switch (row.getInt("subtype")) {
            case 0 -> "blob sub_type binary";
            case 1 -> "blob sub_type text character set " + row.getString("letter_set");
            default -> "blob sub_type " + row.getInt("subtype");
          };
      default -> "type " + code;
    };
  }

  /**
   * A declaration with these digits is stored in that integer. Computed and old columns have no
   * digits on record.
   */
  private static String number(ResultSet row, String integer, int fewest, int most)
      throws SQLException {
    int scale = row.getInt("scale");
    int digits = row.getInt("digits");
    if (row.getInt("subtype") == 0 && scale == 0) {
      return integer;
    }
    boolean decimal = row.getInt("subtype") == 2 && most > 4;
    boolean known = digits >= (decimal && most == 9 ? 1 : fewest) && digits <= most;
    return "%s(%d,%d)".formatted(decimal ? "decimal" : "numeric", known ? digits : most, scale);
  }

  private String text(ResultSet row, String sort) throws SQLException {
    String set = row.getString("letter_set");
    return "%s(%d) character set %s".formatted(sort, row.getInt("letters"), set)
        + (row.getInt("ordering_id") == 0
            ? ""
            : " collate " + ddl.quote(row.getString("ordering")));
  }
}
