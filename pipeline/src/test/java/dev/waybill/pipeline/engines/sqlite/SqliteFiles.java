package dev.waybill.pipeline.engines.sqlite;

import dev.waybill.pipeline.engines.SqlStore;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.UUID;

/** Databases in a test's own folder. */
public final class SqliteFiles {
  private SqliteFiles() {}

  /** One that does not exist yet. Its own connections check foreign keys. */
  public static SqlStore in(Path folder) {
    return at(folder.resolve(UUID.randomUUID() + ".db"));
  }

  static SqlStore at(Path file) {
    return new SqlStore(
        "sqlite:" + file,
        () ->
            DriverManager.getConnection(
                "jdbc:sqlite:" + file.toUri() + "?foreign_keys=on&busy_timeout=60000"));
  }
}
