package dev.waybill.connectors.sybase;

import dev.waybill.connectors.Relation;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Ddl;
import dev.waybill.connectors.design.Design.Index;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.jdbc.Dictionary;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.tsql.Tsql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A database's system tables, which every user may read. */
record SybaseDictionary(Ddl ddl) implements Dictionary {
  /** Bit 1024 marks a proxy for a table elsewhere. Every database has the view sysquerymetrics. */
  private static final String RELATIONS =
      """
      select user_name(o.uid), o.name, o.id,
             case when o.type = 'V' or (o.sysstat2 & 1024) = 1024 then 1 else 0 end
      from sysobjects o where o.type in ('U', 'V') and o.name <> 'sysquerymetrics'
      order by 1, 2
      """;

  /** The attribute marks a decrypt default, which some users get in place of encrypted values. */
  private static final String HIDING =
      """
      select c.id, c.name, case when c.accessrule <> 0 or t.accessrule <> 0 then 1 else 0 end
      from syscolumns c left join systypes t on t.usertype = c.usertype
      where c.accessrule <> 0 or t.accessrule <> 0
         or (c.encrtype > 0
             and exists (select 1 from sysattributes a
                         where a.object_type = 'EC' and a.class = 25 and a.attribute = 1))
      """;

  /**
   * From 15.7 ESD 2, a grant may have a predicate. Its column is looked for, as older ones lack it.
   */
  private static final String PREDICATE_COLUMN =
      """
      select c.name from syscolumns c
      where c.id = object_id('sysprotects') and c.name in ('pred_id', 'predid')
      """;

  /** Action 193 is SELECT. Whatever the user's group and roles, only the owner needs no grant. */
  private static final String PREDICATED =
      """
      select p.id, user_name(o.uid) from sysprotects p, sysobjects o
      where o.id = p.id and p.action = 193 and p.%s <> 0 and user_name(o.uid) <> user_name()
      """;

  /** Index 0 is the rows and 255 their large values. */
  private static final String SIZES =
      """
      select user_name(o.uid), o.name, row_count(db_id(), o.id), @@maxpagesize,
             data_pages(db_id(), o.id, 0), data_pages(db_id(), o.id, 255)
      from sysobjects o where o.type = 'U'
      """;

  /** Bit 2048 marks a primary key, and 2 a unique index. The values of type P count from 0. */
  private static final String INDEXES =
      """
      select user_name(o.uid), o.name, i.name, i.status & 2048, i.status & 2,
             index_col(o.name, i.indid, n.number, o.uid), index_colorder(o.name, i.indid, n.number, o.uid)
      from sysobjects o, sysindexes i, master.dbo.spt_values n
      where o.type = 'U' and i.id = o.id and i.indid between 1 and 254
        and n.type = 'P' and n.number between 1 and i.keycnt
      order by i.id, i.indid, n.number
      """;

  /** A trigger's deltrig is its table. */
  private static final Map<String, String> LEFTOVERS =
      Map.of(
          "check ",
          "select user_name(o.uid), o.name, r.name from sysobjects o, sysconstraints c, sysobjects r where c.tableid = o.id and r.id = c.constrid and r.type = 'R'",
          "rule ",
          "select user_name(o.uid), o.name, object_name(c.domain) from sysobjects o, syscolumns c where c.id = o.id and c.domain > 0 and c.domain not in (select k.constrid from sysconstraints k)",
          "trigger ",
          "select user_name(o.uid), o.name, t.name from sysobjects o, sysobjects t where t.type = 'TR' and t.deltrig = o.id",
          "partitioning of ",
          "select user_name(o.uid), o.name, 'the rows' from sysobjects o where o.type = 'U' and (select count(*) from syspartitions p where p.id = o.id and p.indid < 2) > 1");

  /** What would show the copy and the proof the same wrong rows, by table. */
  private static Map<Long, String> hiding(Connection connection) throws SQLException {
    Map<Long, String> hiding = new HashMap<>();
    for (String column : Jdbc.list(connection, PREDICATE_COLUMN, row -> row.getString(1))) {
      Jdbc.each(
          connection,
          PREDICATED.formatted(column),
          row ->
              hiding.put(
                  row.getLong(1),
                  " has a grant with a where clause, which may hide rows. Log in as its owner, %s, or revoke that grant"
                      .formatted(row.getString(2))));
    }
    Jdbc.each(
        connection,
        HIDING,
        row ->
            hiding.put(
                row.getLong(1),
                (row.getInt(3) > 0
                        ? " has an access rule on column %s or its type, which may hide rows. Unbind it"
                        : " has the encrypted column %s, whose values a decrypt default may hide. Drop the database's decrypt defaults")
                    .formatted(row.getString(2))));
    return hiding;
  }

  @Override
  public List<Relation> relations(Connection connection) throws SQLException {
    Map<Long, String> hiding = hiding(connection);
    return Jdbc.list(
        connection,
        RELATIONS,
        row -> {
          TableName name = Tsql.table(row, 1);
          String obstacle = hiding.get(row.getLong(3));
          return new Relation(
              name,
              row.getLong(3),
              row.getInt(4) == 1 ? Relation.Sort.VIEW : Relation.Sort.TABLE,
              List.of(),
              obstacle == null ? null : name + obstacle + ", or --exclude the table.");
        });
  }

  @Override
  public void describe(Connection connection, Designs into) throws SQLException {
    new SybaseColumns(ddl).describe(connection, into);
    Jdbc.each(connection, INDEXES, row -> indexPart(row, into.of(Tsql.table(row, 1))));
    for (SybaseReference reference : SybaseReference.all(connection)) {
      reference.describe(into);
    }
    Tsql.leave(connection, LEFTOVERS, into);
  }

  /** The count of an index's keys may include the row's id, which has no name. */
  private static void indexPart(ResultSet row, Designs.Builder table) throws SQLException {
    String column = row.getString(6);
    if (column != null) {
      Index.Role role = Tsql.role(row.getInt(4) != 0, row.getInt(5) != 0);
      table.indexPart(row.getString(3), role, column, "DESC".equals(row.getString(7)));
    }
  }

  @Override
  public Map<TableName, Size> sizes(Connection connection, List<TableName> tables)
      throws SQLException {
    Map<TableName, Size> sizes = new HashMap<>();
    Jdbc.each(
        connection,
        SIZES,
        row ->
            sizes.put(
                Tsql.table(row, 1),
                new Size(row.getLong(4) * (row.getLong(5) + row.getLong(6)), row.getLong(3))));
    return sizes;
  }

  @Override
  public List<String> leftBehind(Connection connection) throws SQLException {
    return Jdbc.list(
        connection,
        "select user_name(o.uid), o.name, o.type from sysobjects o where o.type in ('P', 'SF') order by 1, 2",
        row ->
            (row.getString(3).startsWith("P") ? "procedure " : "function ") + Tsql.table(row, 1));
  }

  @Override
  public List<String> takenNames(Connection connection) throws SQLException {
    return Jdbc.list(connection, "select o.name from sysobjects o", row -> row.getString(1));
  }

  /** Groups and roles have no login. */
  @Override
  public List<String> schemas(Connection connection) throws SQLException {
    return Jdbc.list(
        connection, "select u.name from sysusers u where u.suid >= -1", row -> row.getString(1));
  }
}
