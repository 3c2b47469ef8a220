package dev.waybill.connectors.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Failure;
import dev.waybill.connectors.jdbc.Drivers;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.options.Address;
import dev.waybill.options.Refusal;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/**
 * The file behind an address. Only SQLite ever opens it: a process that closes any descriptor of a
 * file loses all its POSIX locks on that file.
 */
final class DatabaseFile {
  private static final int WRITER_CACHE_KILOBYTES = 32 << 10;

  private final Endpoint endpoint;
  private final Path path;
  private final boolean source;
  private final boolean wasMissing;
  private volatile Charset encoding = UTF_8;

  /** The file's size and age, where it is read without locks. */
  private volatile @Nullable String unlockedState;

  DatabaseFile(Endpoint endpoint) {
    this.endpoint = endpoint;
    this.source = endpoint.role().equals("source");
    Path named = Path.of(endpoint.address().database());
    this.wasMissing = !Files.exists(named);
    try {
      this.path = wasMissing ? named : named.toRealPath();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  Connection connect() throws SQLException {
    requireUsable();
    if (unlockedState != null) {
      return open("mode=ro&immutable=1");
    }
    try {
      return open(source ? "mode=ro" : "mode=rwc");
    } catch (SQLException e) {
      // A WAL database needs side files even to be read. If it has no log, the file is all there
      // is.
      if (!SqliteErrors.lacksSideFile(e)
          || wasMissing
          || isFolderWritable()
          || Files.exists(beside("-wal"))) {
        throw e;
      }
      unlockedState = state();
      return connect();
    }
  }

  private void requireUsable() {
    Address address = endpoint.address();
    if (!address.settings().isEmpty()) {
      throw new Refusal(
          "The address of %s has settings, and SQLite takes none. Leave out the ? and what follows it."
              .formatted(endpoint));
    }
    if (Files.isDirectory(path)) {
      throw new Refusal(
          "The %s %s is a folder. Name a database file.".formatted(endpoint.role(), address));
    }
    if (source) {
      requireExisting();
    }
    if (!Files.isDirectory(folder())) {
      throw new Refusal(
          "There is no folder %s for %s. Create it, or check the path."
              .formatted(folder(), endpoint));
    }
  }

  void requireExisting() {
    if (wasMissing) {
      throw new Refusal(
          "The %s %s does not exist. Check the path."
              .formatted(endpoint.role(), endpoint.address()));
    }
  }

  /** The mode is in the URI because the pool fails on a connection that calls itself read-only. */
  private Connection open(String mode) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setOpenMode(SQLiteOpenMode.OPEN_URI);
    // The driver has a lock of its own around each call.
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    config.setBusyTimeout((int) Math.min(endpoint.lockTimeout().toMillis(), Integer.MAX_VALUE));
    config.enforceForeignKeys(false);
    config.setGetGeneratedKeys(false);
    Connection connection =
        Drivers.connect(
            endpoint,
            "org.sqlite.JDBC",
            "jdbc:sqlite:" + path.toUri() + "?" + mode,
            config.toProperties());
    try {
      // Opening reads nothing, so this is where a file that is no database shows.
      Jdbc.execute(connection, "select count(*) from sqlite_schema");
      if (!source) {
        Jdbc.execute(connection, "pragma cache_size = -" + WRITER_CACHE_KILOBYTES);
      }
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  /** Learns the encoding, and returns what is the same for every link to this file. */
  String identify(Connection connection) throws SQLException {
    encoding = Charset.forName(Jdbc.one(connection, "pragma encoding", row -> row.getString(1)));
    return requireNonNullElse(attributes().fileKey(), path).toString();
  }

  Charset encoding() {
    return encoding;
  }

  /** The side file whose name ends so. */
  Path beside(String ending) {
    return path.resolveSibling(path.getFileName() + ending);
  }

  private Path folder() {
    return requireNonNull(path.getParent());
  }

  boolean isFolderWritable() {
    return Files.isWritable(folder());
  }

  Optional<String> obstacleToWriting() {
    return Files.isWritable(path) && isFolderWritable()
        ? Optional.empty()
        : Optional.of(
            "This user may not write to %s, or to its folder, where the journal goes. Change their permissions."
                .formatted(endpoint));
  }

  /** Fails if the file is read without locks, and has been written meanwhile. */
  void confirmUnchanged() {
    if (unlockedState != null && !state().equals(unlockedState)) {
      throw new Failure(
          "Someone wrote to %s, which cannot be locked in a read-only folder. Stop that program, or run as a user who may write to the folder."
              .formatted(endpoint));
    }
  }

  /** SQLite makes an empty file as it connects, which a run that wrote nothing should not leave. */
  void removeIfUnused() {
    try {
      if (wasMissing
          && !source
          && Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
          && Files.size(path) == 0) {
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private String state() {
    BasicFileAttributes now = attributes();
    return now.size() + " " + now.lastModifiedTime();
  }

  private BasicFileAttributes attributes() {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private Failure unreadable(IOException e) {
    return new Failure(
        "Could not look at " + endpoint + ". Check the path and its permissions.",
        Failure.Cause.FINAL,
        e);
  }
}
