package dev.waybill.connectors.postgres;

import dev.waybill.options.Address;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;

/** Real PostgreSQL servers, unpacked from a jar, that listen on loopback only. */
public final class EmbeddedServer {
  private EmbeddedServer() {}

  public static EmbeddedPostgres start() throws IOException {
    return builder().start();
  }

  /** A server on a folder that outlives it. */
  public record Kept(EmbeddedPostgres server, Address address) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      server.close();
    }
  }

  /**
   * Opens or makes a server in a folder. It demands a password that only the folder's owner has.
   */
  public static Kept open(Path folder) throws IOException {
    Path passwordFile = folder.resolve("password");
    boolean known = Files.exists(passwordFile);
    String password = known ? Files.readString(passwordFile) : UUID.randomUUID().toString();
    EmbeddedPostgres server =
        builder()
            .setDataDirectory(folder)
            .setCleanDataDirectory(false)
            .setConnectConfig("password", password)
            .start();
    if (!known) {
      try (Connection connection = server.getPostgresDatabase().getConnection()) {
        Sql.execute(connection, "alter role postgres password " + Sql.literal(password));
        Files.writeString(passwordFile, password);
        Files.writeString(
            folder.resolve("pg_hba.conf"), "host all all 127.0.0.1/32 scram-sha-256\n");
        Sql.execute(connection, "select pg_reload_conf()");
      } catch (SQLException e) {
        server.close();
        throw new IOException(e);
      }
    }
    return new Kept(server, Address.parse("log", url(server)).orPassword(password));
  }

  public static String url(EmbeddedPostgres server) {
    return "postgresql://postgres@127.0.0.1:" + server.getPort() + "/postgres";
  }

  public static EmbeddedPostgres.Builder builder() throws IOException {
    // The library's own folder for binaries is shared, and only its first user can write to it.
    Path binaries = Path.of(System.getProperty("user.home"), ".cache", "waybill", "postgres");
    return EmbeddedPostgres.builder()
        .setOverrideWorkingDirectory(Files.createDirectories(binaries).toFile())
        .setPGStartupWait(Duration.ofSeconds(60))
        .setLocaleConfig("locale", "C")
        .setServerConfig("listen_addresses", "127.0.0.1")
        .setServerConfig("unix_socket_directories", "");
  }
}
