package dev.waybill.connectors.sqlserver;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Ddl;
import dev.waybill.connectors.design.Sequence;
import dev.waybill.connectors.jdbc.Connections;
import dev.waybill.connectors.jdbc.Insert;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.tsql.Tsql;
import dev.waybill.connectors.tsql.TsqlWriting;
import dev.waybill.options.Address;
import java.math.BigDecimal;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Loads SQL Server tables. */
final class SqlServerWriting extends TsqlWriting {
  /** The address's setting that, when false, has rows inserted in batches. */
  static final String BULK_SETTING = "bulk";

  private static final int LOCK_MILLIS = 2000;

  private static final String MAY_CREATE =
      """
      select has_perms_by_name(quotename(db_name()), 'DATABASE', 'CREATE TABLE'),
             has_perms_by_name('dbo', 'SCHEMA', 'ALTER')
      """;

  private static final String RIGHTS =
      """
      select has_perms_by_name(?, 'OBJECT', 'INSERT'), has_perms_by_name(?, 'OBJECT', 'DELETE'),
             has_perms_by_name(?, 'OBJECT', 'ALTER'),
             (select min(i.name) from sys.indexes i where i.object_id = object_id(?) and i.ignore_dup_key = 1)
      """;

  private static final String KEYS =
      """
      select object_schema_name(f.parent_object_id), object_name(f.parent_object_id),
             object_schema_name(f.referenced_object_id), object_name(f.referenced_object_id),
             f.name, f.is_not_trusted
      from sys.foreign_keys f where f.is_disabled = 0
      """;

  private static final String TRIGGERS =
      """
      select object_schema_name(t.parent_id), object_name(t.parent_id), t.name
      from sys.triggers t where t.parent_class = 1 and t.is_disabled = 0
      """;

  private final boolean inBulk;

  SqlServerWriting(Ddl ddl, Address address) {
    super(ddl);
    this.inBulk = !"false".equalsIgnoreCase(address.settings().get(BULK_SETTING));
  }

  @Override
  public Optional<String> obstacleToCreating(Connection connection) throws SQLException {
    return Jdbc.one(connection, MAY_CREATE, row -> row.getInt(1) == 1 && row.getInt(2) == 1)
        ? Optional.empty()
        : Optional.of(
            "This user may not create tables in the schema dbo. Grant it CREATE TABLE, and CONTROL on that schema.");
  }

  @Override
  public List<String> obstacles(Connection connection, List<TableName> tables) throws SQLException {
    List<String> problems = new ArrayList<>();
    for (TableName table : tables) {
      Jdbc.each(
          connection,
          RIGHTS,
          row -> {
            if (row.getInt(1) + row.getInt(2) + row.getInt(3) < 3) {
              problems.add(
                  "This user may not load " + table + ". Grant it INSERT, DELETE and ALTER there.");
            }
            if (row.getString(4) != null) {
              problems.add(
                  "Index %s of %s would drop rows without an error. Set its IGNORE_DUP_KEY off."
                      .formatted(row.getString(4), table));
            }
          },
          Collections.nCopies(4, ddl.quote(table)).toArray());
    }
    return problems;
  }

  @Override
  public List<Guard> guards(Connection connection, List<TableName> tables) throws SQLException {
    Set<TableName> wanted = Set.copyOf(tables);
    List<Guard> guards = new ArrayList<>();
    Jdbc.each(
        connection,
        KEYS,
        row -> {
          String key = "check constraint " + ddl.quote(row.getString(5));
          // A key that was not trusted may never have held, so it comes back unchecked.
          String on = row.getBoolean(6) ? key : "with check " + key;
          keyGuard(wanted, row.getString(5), Tsql.table(row, 1), Tsql.table(row, 3), "no" + key, on)
              .ifPresent(guards::add);
        });
    guards.addAll(triggerGuards(connection, TRIGGERS, wanted));
    return guards;
  }

  @Override
  public long insert(Connection connection, Insert insert) throws SQLException {
    return inBulk && BulkRows.suits(connection, insert)
        ? new BulkRows(insert).copy(connection)
        : insert.inBatches(connection);
  }

  /** A reseeded identity that has never been used gives the seed itself. */
  @Override
  public void advance(Connection connection, TableName table, String column, long next)
      throws SQLException {
    for (SqlServerColumns.Identity identity : SqlServerColumns.identities(connection)) {
      if (identity.table().equals(table) && identity.step().signum() > 0) {
        BigDecimal seed =
            BigDecimal.valueOf(next).subtract(identity.used() ? identity.step() : BigDecimal.ZERO);
        Jdbc.execute(
            connection,
            "dbcc checkident (N%s, reseed, %s) with no_infomsgs"
                .formatted(Tsql.literal(ddl.quote(table)), seed.toPlainString()));
      }
    }
  }

  @Override
  public void advance(Connection connection, Sequence sequence, long next) throws SQLException {
    Jdbc.execute(
        connection, "alter sequence " + ddl.quote(sequence.name()) + " restart with " + next);
  }

  /** Uncommitted rows would keep the transaction log from being reused for the whole run. */
  @Override
  public boolean lock(
      Connection connection, List<TableName> tables, Connections.Work<Boolean> byRows)
      throws SQLException {
    try (CallableStatement call = connection.prepareCall("{? = call sp_getapplock(?, ?, ?, ?)}")) {
      call.registerOutParameter(1, Types.INTEGER);
      call.setString(3, "Exclusive");
      call.setString(4, "Session");
      call.setInt(5, LOCK_MILLIS);
      for (String table : tables.stream().map(TableName::toString).sorted().toList()) {
        call.setString(2, "waybill " + table.toLowerCase(Locale.ROOT));
        call.execute();
        if (call.getInt(1) < 0) {
          return false;
        }
      }
    }
    connection.commit();
    return true;
  }
}
