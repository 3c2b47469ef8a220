package dev.waybill.connectors.postgres;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Real PostgreSQL servers, unpacked from a jar, that listen on loopback only. */
public final class EmbeddedServer {
  private EmbeddedServer() {}

  public static EmbeddedPostgres start() throws IOException {
    return builder().start();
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
