package dev.waybill.connectors.oracle;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Design.Index.Role;
import dev.waybill.connectors.design.Designs;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Describes tables' constraints and indexes. One that the rows need not obey is only listed. */
final class OracleKeys {
  private final Scope scope;
  private final Designs into;
  private final Set<List<String>> keyIndexes = new HashSet<>();

  OracleKeys(Scope scope, Designs into) {
    this.scope = scope;
    this.into = into;
  }

  void describe() throws SQLException {
    scope.each(
        """
        select c.table_name, c.constraint_name, c.constraint_type, k.column_name, c.index_name
        from all_constraints c join all_cons_columns k on k.owner = c.owner and k.constraint_name = c.constraint_name
        where {c.owner, c.table_name} and c.constraint_type in ('P', 'U') and c.status = 'ENABLED' and c.validated = 'VALIDATED'
        order by c.constraint_name, k.position
        """,
        this::keyPart);
    scope.each(
        """
        select i.table_name, i.index_name, i.index_type, i.uniqueness, k.column_name
        from all_indexes i join all_ind_columns k on k.index_owner = i.owner and k.index_name = i.index_name
        where {i.table_owner, i.table_name} order by i.owner, i.index_name, k.column_position
        """,
        this::indexPart);
    scope.each(
        """
        select c.table_name, c.constraint_name, k.column_name, p.owner, p.table_name, p.column_name, c.delete_rule
        from all_constraints c join all_cons_columns k on k.owner = c.owner and k.constraint_name = c.constraint_name
        left join all_cons_columns p on p.owner = c.r_owner and p.constraint_name = c.r_constraint_name and p.position = k.position
        where {c.owner, c.table_name} and c.constraint_type = 'R' and c.status = 'ENABLED' and c.validated = 'VALIDATED'
        order by c.constraint_name, k.position
        """,
        this::referencePart);
    scope.each(
        """
        select table_name, constraint_name, constraint_type, status, validated, deferrable, search_condition_vc
        from all_constraints where {owner, table_name} and constraint_type in ('P', 'U', 'R', 'C')
        """,
        this::leftover);
  }

  private void keyPart(TableName table, ResultSet row) throws SQLException {
    into.of(table)
        .indexPart(
            row.getString(2),
            row.getString(3).equals("P") ? Role.PRIMARY : Role.UNIQUE,
            row.getString(4),
            false);
    // An index may have a constraint's name without being its index.
    keyIndexes.add(List.of(table.toString(), row.getString(2)));
    keyIndexes.add(List.of(table.toString(), requireNonNullElse(row.getString(5), "")));
  }

  /** Oracle counts a descending index among those on expressions. */
  private void indexPart(TableName table, ResultSet row) throws SQLException {
    String index = row.getString(2);
    if (keyIndexes.contains(List.of(table.toString(), index))) {
      return;
    }
    if (row.getString(3).matches("NORMAL|NORMAL/REV|BITMAP|IOT - TOP")) {
      into.of(table)
          .indexPart(
              index,
              row.getString(4).equals("UNIQUE") ? Role.UNIQUE : Role.PLAIN,
              row.getString(5),
              false);
    } else if (!row.getString(3).equals("LOB")) {
      into.of(table).oddIndex(index);
    }
  }

  private void referencePart(TableName table, ResultSet row) throws SQLException {
    if (row.getString(4) == null) {
      into.of(table)
          .leave("foreign key " + row.getString(2) + ", whose parent this user cannot see,");
    } else {
      into.of(table)
          .referencePart(
              row.getString(2),
              row.getString(3),
              new TableName(row.getString(4), row.getString(5)),
              row.getString(6),
              row.getString(7),
              null);
    }
  }

  private void leftover(TableName table, ResultSet row) throws SQLException {
    String name = row.getString(2);
    if (!row.getString(4).equals("ENABLED") || !row.getString(5).equals("VALIDATED")) {
      into.of(table).leave("constraint " + name + ", which is disabled or not validated,");
    } else if (row.getString(3).equals("C")) {
      if (!requireNonNullElse(row.getString(7), "").matches("\"[^\"]+\" IS NOT NULL")) {
        into.of(table).leave("check " + name);
      }
    } else if (row.getString(6).equals("DEFERRABLE")) {
      into.of(table).leave("the deferral of constraint " + name);
    }
  }
}
