package dev.waybill.connectors;

import dev.waybill.connectors.check.Queries;
import java.io.Serializable;
import java.util.function.UnaryOperator;

/**
 * What a job adds to the query of a range, in the user's own SQL. Each may be empty. The ledger
 * does not store them.
 *
 * @param alias the name under which the range's rows meet {@code joins}; empty where they need none
 * @param rows the most to give, or 0 for all
 */
public record Clauses(
    String alias, String joins, String where, String hint, String order, long rows)
    implements Serializable {
  public static final Clauses NONE = new Clauses("", "", "", "", "", 0);

  public Clauses and(String condition) {
    if (condition.isEmpty()) {
      return this;
    }
    return new Clauses(
        alias,
        joins,
        where.isEmpty() ? condition : Queries.enclose(where) + " and " + Queries.enclose(condition),
        hint,
        order,
        rows);
  }

  public Clauses ordered(String by, long most) {
    return new Clauses(alias, joins, where, hint, by, most);
  }

  /**
   * A query up to a condition that more can be ANDed to.
   *
   * @param own the range's own query for a select list, which ends in its condition
   */
  public String query(String columns, UnaryOperator<String> own) {
    // A hint may call the table by its alias or by its name, so both levels get it.
    String comment = hint.isEmpty() ? "" : "/*+ " + hint + " */ ";
    String rows =
        alias.isEmpty()
            ? own.apply(comment + columns)
            : "select "
                + comment
                + columns
                + " from "
                + joined("(" + own.apply(comment + "*") + ")")
                + " where 1 = 1";
    return where.isEmpty() ? rows : rows + " and " + Queries.enclose(where);
  }

  /** What follows FROM, for these rows in brackets. */
  public String joined(String rows) {
    return rows + " " + alias + " " + joins + "\n";
  }

  public String orderSql() {
    return order.isEmpty() ? "" : " order by " + order + "\n";
  }
}
