package dev.waybill.pipeline.engines.oracle.standin;

import dev.waybill.connectors.TableName;
import java.time.LocalDateTime;
import java.util.Set;
import java.util.stream.Stream;

/** A user. A privilege is a system's, such as "CREATE TABLE", or an object's: "SELECT ON APP.T". */
record Account(String name, String password, LocalDateTime created, Set<String> privileges) {
  boolean has(String privilege) {
    return isOracles() || privileges.contains(privilege);
  }

  boolean isOracles() {
    return name.equals("SYSTEM");
  }

  boolean may(String privilege, TableName object) {
    return object.schema().equals(name)
        || has(privilege + " ANY TABLE")
        || has(privilege + " ON " + object);
  }

  boolean sees(TableName object) {
    return Stream.of("SELECT", "INSERT", "UPDATE", "DELETE", "ALTER", "FLASHBACK")
        .anyMatch(privilege -> may(privilege, object));
  }
}
