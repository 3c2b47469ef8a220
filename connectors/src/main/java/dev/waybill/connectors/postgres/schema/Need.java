package dev.waybill.connectors.postgres.schema;

import dev.waybill.connectors.TableName;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An object that a definition relies on.
 *
 * @param kind as {@code pg_identify_object} gives it, such as "function" or "type"
 * @param identity its qualified name, with argument types where it has any
 * @param extension the extension that it is a member of
 */
record Need(String kind, long oid, String identity, @Nullable String extension) {
  TableName name() {
    return Relocation.leadingName(identity);
  }

  boolean isRelation() {
    return Set.of("table", "view", "materialized view", "foreign table").contains(kind);
  }

  /** Whether a column or a domain can be declared with it, rather than just call it. */
  boolean declares() {
    return kind.equals("type") || kind.equals("collation") || isRelation();
  }

  /** The end of a sentence about something that has this need. */
  String clause() {
    return kind.equals("function") ? "which calls " + identity : "which needs " + what();
  }

  String what() {
    return kind + " " + identity;
  }
}
