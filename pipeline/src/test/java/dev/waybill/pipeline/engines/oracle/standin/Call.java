package dev.waybill.pipeline.engines.oracle.standin;

import dev.waybill.connectors.TableName;
import java.util.List;
import java.util.Map;

/**
 * One run of a statement, or of a view or a subquery within it.
 *
 * @param user whose names and rights apply
 * @param asOf the SCN of a flashback clause around it, or null
 * @param checks what each fetch must check again
 */
record Call(
    Session session,
    Tokens sql,
    Map<Integer, Expr> binds,
    String user,
    Long asOf,
    List<Runnable> checks) {
  Instance server() {
    return session.server;
  }

  Call asOf(Long scn) {
    return new Call(session, sql, binds, user, scn, checks);
  }

  /** Stored SQL, which runs with its owner's rights. */
  Call stored(String text, String owner) {
    return new Call(session, server().tokens(text), Map.of(), owner, asOf, checks);
  }

  /** Oracle does not admit that a table exists to a user with no right to it. */
  Heap table(TableName name, String privilege) {
    Heap table = server().tables.get(name);
    Account account = server().accounts.get(user);
    Ora.unless(table != null && account.sees(name), 942, "table or view does not exist");
    Ora.unless(account.may(privilege, name), 1031, "insufficient privileges");
    return table;
  }

  Heap table(String privilege) {
    return table(sql.qualified(user), privilege);
  }
}
