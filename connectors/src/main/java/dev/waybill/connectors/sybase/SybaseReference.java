package dev.waybill.connectors.sybase;

import static java.util.stream.Collectors.joining;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.check.ForeignKey;
import dev.waybill.connectors.design.Ddl;
import dev.waybill.connectors.design.Design.Reference;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.tsql.Tsql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A row of sysreferences.
 *
 * @param key empty where the parent is in another database
 */
record SybaseReference(
    TableName table, String name, Optional<ForeignKey> key, boolean matchesFully) {
  private static final int MOST_COLUMNS = 16;

  private static final String REFERENCES =
      """
      select user_name(o.uid), o.name, object_name(r.constrid), r.status & 2, r.keycnt,
             user_name(p.uid), p.name, %s
      from sysreferences r join sysobjects o on o.id = r.tableid
      left join sysobjects p on p.id = r.reftabid and r.pmrydbname is null
      where r.frgndbname is null
      order by r.constrid
      """
          .formatted(
              IntStream.rangeClosed(1, MOST_COLUMNS)
                  .mapToObj(
                      "col_name(r.tableid, r.fokey%1$d), col_name(r.reftabid, r.refkey%1$d)"
                          ::formatted)
                  .collect(joining(", ")));

  static List<SybaseReference> all(Connection connection) throws SQLException {
    return Jdbc.list(
        connection,
        REFERENCES,
        row ->
            new SybaseReference(
                Tsql.table(row, 1),
                row.getString(3),
                row.getString(7) == null ? Optional.empty() : Optional.of(key(row)),
                row.getInt(4) != 0));
  }

  private static ForeignKey key(ResultSet row) throws SQLException {
    List<String> columns = new ArrayList<>();
    List<String> parentColumns = new ArrayList<>();
    for (int part = 0; part < row.getInt(5); part++) {
      columns.add(row.getString(8 + 2 * part));
      parentColumns.add(row.getString(9 + 2 * part));
    }
    return new ForeignKey(Tsql.table(row, 1), columns, Tsql.table(row, 6), parentColumns, false);
  }

  void describe(Designs into) {
    Designs.Builder child = into.of(table);
    if (key.isEmpty()) {
      child.leave("foreign key " + name + ", whose parent is in another database,");
      return;
    }
    ForeignKey parts = key.get();
    for (int i = 0; i < parts.columns().size(); i++) {
      child.referencePart(
          name, parts.columns().get(i), parts.parent(), parts.parentColumns().get(i), null, null);
    }
    if (matchesFully) {
      child.leave("MATCH FULL of foreign key " + name);
    }
  }

  /** What follows ADD, for a key within the database. */
  String definition(Ddl ddl) {
    return ddl.referenceSql(
            new Reference(
                name, key.orElseThrow(), Reference.Action.NO_ACTION, Reference.Action.NO_ACTION))
        + (matchesFully ? " match full" : "");
  }
}
