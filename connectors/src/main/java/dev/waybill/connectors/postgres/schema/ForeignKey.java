package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A foreign key as declared, or a partition's share of one.
 *
 * @param parent the OID of the partitioned table's key that it is a share of, or zero
 * @param index the OID of the unique index that it relies on
 * @param permitted whether the role may refer to the referenced columns
 */
record ForeignKey(
    long oid,
    long parent,
    String name,
    TableName table,
    TableName referenced,
    List<String> referencedColumns,
    long index,
    String definition,
    boolean valid,
    boolean partitioned,
    boolean permitted,
    @Nullable String comment) {
  // Left out: the copies that the server makes for each partition of the referenced table.
  private static final String QUERY =
      """
      select k.oid, k.conparentid, k.conname, k.conrelid, k.confrelid, k.conindid, k.convalidated,
        pg_get_constraintdef(k.oid) as definition,
        array(select attname::text from pg_attribute
          where attrelid = k.confrelid and attnum = any(k.confkey)) as referenced_columns,
        (select bool_and(has_column_privilege(k.confrelid, n, 'references'))
         from unnest(k.confkey) n) and has_schema_privilege(
          (select relnamespace from pg_class where oid = k.confrelid), 'usage') as permitted,
        (select description from pg_description
         where objoid = k.oid and classoid = 'pg_constraint'::regclass) as comment
      from pg_constraint k
      where k.contype = 'f' and not pg_is_other_temp_schema(k.connamespace)
        and (k.conparentid = 0
          or k.confrelid = (select confrelid from pg_constraint where oid = k.conparentid))
      order by k.oid
      """;
  private static final Pattern REFERENCE =
      Pattern.compile(
          "^(FOREIGN KEY \\((?:%1$s|[, ])++\\) REFERENCES )%1$s\\.%1$s".formatted(Relocation.NAME));

  static List<ForeignKey> read(Connection connection, Relations relations) throws SQLException {
    return Jdbc.list(
        connection,
        QUERY,
        row -> {
          Relation table = relations.withOid(row.getLong("conrelid"));
          Relation referenced = relations.withOid(row.getLong("confrelid"));
          return new ForeignKey(
              row.getLong("oid"),
              row.getLong("conparentid"),
              row.getString("conname"),
              table.name(),
              referenced.name(),
              Sql.strings(row, "referenced_columns"),
              row.getLong("conindid"),
              row.getString("definition"),
              row.getBoolean("convalidated"),
              table.partitioned() || referenced.partitioned(),
              row.getBoolean("permitted"),
              row.getString("comment"));
        });
  }

  ForeignKey moved(Relocation relocation) {
    TableName target = relocation.of(referenced);
    String movedDefinition =
        REFERENCE.matcher(definition).replaceFirst("$1" + Matcher.quoteReplacement(quote(target)));
    return new ForeignKey(
        oid,
        parent,
        name,
        relocation.of(table),
        target,
        referencedColumns,
        index,
        movedDefinition,
        valid,
        partitioned,
        permitted,
        comment);
  }

  String drop() {
    return "alter table " + quote(table) + " drop constraint " + quote(name);
  }

  String what() {
    return what(name, table);
  }

  static String what(String name, TableName table) {
    return "foreign key " + name + " on " + table;
  }
}
