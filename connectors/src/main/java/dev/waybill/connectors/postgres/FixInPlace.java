package dev.waybill.connectors.postgres;

import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.postgres.schema.SetAside;
import dev.waybill.options.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes all fixes in one statement. Foreign keys are checked when a statement ends, so the tables
 * need no order even where the keys form a cycle, and no key is dropped or checked in full.
 */
final class FixInPlace {
  private static final Logger LOG = LoggerFactory.getLogger(FixInPlace.class);
  private static final String GENERATED_ALWAYS = "428C9";

  private FixInPlace() {}

  /**
   * False, with nothing changed, where a key would cascade or the rows cannot be updated in turn.
   */
  static boolean attempt(Connection connection, Collection<PendingFixes> tables)
      throws SQLException {
    List<String> deletes = new ArrayList<>();
    List<String> updates = new ArrayList<>();
    List<String> inserts = new ArrayList<>();
    for (PendingFixes fixes : tables) {
      String added = Sql.quote(fixes.added());
      boolean deleting = exists(connection, fixes.deletions() + " f");
      boolean updating = exists(connection, added + " where waybill_row is not null");
      if (cascades(connection, fixes.load().table(), deleting, updating)) {
        return false;
      }
      if (deleting) {
        deletes.add(fixes.delete(fixes.deletions()));
      }
      if (updating) {
        Optional<String> update = update(connection, fixes);
        if (update.isEmpty()) {
          return false;
        }
        updates.add(update.get());
      }
      if (exists(connection, added + " where waybill_row is null")) {
        inserts.add(fixes.insertNew());
      }
    }
    SetAside triggers =
        SetAside.forWriting(
            connection, tables.stream().map(fixes -> fixes.load().table()).collect(toSet()));
    Refusal.ifAny(triggers.problems());
    Jdbc.execute(connection, "savepoint in_place");
    try {
      Jdbc.execute(connection, triggers.removal());
      Jdbc.execute(
          connection,
          Sql.asOneStatement(Stream.of(deletes, updates, inserts).flatMap(List::stream).toList()));
      Steps.execute(connection, triggers.restoration());
      return true;
    } catch (SQLException e) {
      // Unique and exclusion constraints are checked row by row, so values cannot swap under them.
      if (!Set.of("23505", "23P01", GENERATED_ALWAYS).contains(Errors.state(e))) {
        throw e;
      }
      LOG.info("The rows cannot be fixed in place", e);
      Jdbc.execute(connection, "rollback to in_place");
      return false;
    }
  }

  private static boolean exists(Connection connection, String from) throws SQLException {
    return Jdbc.one(
        connection, "select exists (select from " + from + ")", row -> row.getBoolean(1));
  }

  /** An update that moves a row to another partition deletes it from the first. */
  private static boolean cascades(
      Connection connection, TableName table, boolean deleting, boolean updating)
      throws SQLException {
    String query =
        """
        select exists (
          select from pg_class c, pg_constraint k
          where c.oid = ?::regclass and k.contype = 'f'
            and (k.confrelid = c.oid or k.confrelid in (select relid from pg_partition_tree(c.oid)))
            and (k.confdeltype in ('c', 'n', 'd') and (? or (? and c.relkind = 'p'))
                 or k.confupdtype in ('c', 'n', 'd') and ?))
        """;
    return Jdbc.one(
        connection,
        query,
        row -> row.getBoolean(1),
        Sql.quote(table),
        deleting,
        updating,
        updating);
  }

  /**
   * The server lets no UPDATE set a column that is always an identity, even to the value it has.
   */
  private static Optional<String> update(Connection connection, PendingFixes fixes)
      throws SQLException {
    String query =
        "select attname from pg_attribute where attrelid = ?::regclass and attidentity = 'a'";
    List<String> identities =
        Jdbc.list(connection, query, row -> row.getString(1), Sql.quote(fixes.load().table()));
    String added = Sql.quote(fixes.added());
    List<String> settings = new ArrayList<>();
    for (Field field : fixes.load().written()) {
      String changed =
          "%s t join %s f on %s where t.%4$s <> f.%4$s"
              .formatted(fixes.relation(), added, PendingFixes.LOCATES, field.sql());
      if (!identities.contains(field.name()) || exists(connection, changed)) {
        settings.add(field.sql() + " = f." + field.sql());
      }
    }
    return settings.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "update %s t set %s from %s f where %s"
                .formatted(
                    fixes.relation(), String.join(", ", settings), added, PendingFixes.LOCATES));
  }
}
