package dev.waybill.pipeline.engines.sqlite;

import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import dev.waybill.pipeline.engines.SqlStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An empty PostgreSQL database, and a SQLite file that does not exist yet. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class SqliteTestBase {
  final TestDatabase postgres = TestServer.first().newDatabase();

  @TempDir Path folder;
  Path file;
  SqlStore sqlite;

  @BeforeEach
  void nameTheFile() {
    file = folder.resolve("shop 100% #1.db");
    sqlite = SqliteFiles.at(file);
  }

  List<String> filesInFolder() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(each -> each.getFileName().toString()).toList();
    }
  }
}
