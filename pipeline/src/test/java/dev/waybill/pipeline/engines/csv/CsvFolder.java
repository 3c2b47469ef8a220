package dev.waybill.pipeline.engines.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.pipeline.engines.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.postgresql.PGConnection;

/** A folder whose files PostgreSQL's own COPY reads back. */
record CsvFolder(Path path, TestDatabase scratch) implements Store {
  @Override
  public String url() {
    return "csv:" + path;
  }

  CsvFolder with(String file, String text) {
    return with(file, text.getBytes(UTF_8));
  }

  CsvFolder with(String file, byte[] bytes) {
    try {
      Files.write(Files.createDirectories(path).resolve(file), bytes);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String text(String file) {
    try (InputStream in = Files.newInputStream(path.resolve(file))) {
      return new String(
          (file.endsWith(".gz") ? new GZIPInputStream(in) : in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What a user sees in it. */
  List<String> files() {
    return Stream.of(path.toFile().list())
        .filter(name -> !name.equals(".waybill"))
        .sorted()
        .toList();
  }

  void copyInto(TestDatabase database, String table, String file) {
    try (Connection connection = database.connect()) {
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn(
              "copy " + table + " from stdin (format csv, header)",
              new ByteArrayInputStream(text(file).getBytes(UTF_8)));
    } catch (SQLException | IOException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public List<String> contents(String table, String... columns) {
    String header = text(table + ".csv").lines().findFirst().orElseThrow();
    scratch.run(
        "create schema if not exists read; drop table if exists read.file; create table read.file (%s text)"
            .formatted(header.replace(",", " text,")));
    copyInto(scratch, "read.file", table + ".csv");
    return scratch.rows("select " + String.join(", ", columns) + " from read.file").stream()
        .sorted()
        .toList();
  }
}
