package dev.waybill.connectors.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.options.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a file is cut, each record is read once and whole. */
class SpanTest {
  @TempDir Path directory;

  private CsvFile file(String text, String settings) throws IOException {
    Files.writeString(directory.resolve("t.csv"), text);
    return new Folder(Address.parse("source", "csv:" + directory + settings)).file("t.csv");
  }

  private static List<String> rows(CsvFile file, long... cuts) {
    List<String> rows = new ArrayList<>();
    for (int i = 0; i <= cuts.length; i++) {
      new Span(file, i == 0 ? 0 : cuts[i - 1], i == cuts.length ? Long.MAX_VALUE : cuts[i], false)
          .visit(record -> rows.add(record.line() + "|" + record.text(0) + "|" + record.text(1)));
    }
    return rows;
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void aCutAtAnyByteGivesTheSameRecords(String end) throws IOException {
    String text = "id,s\n1,\"up\n2,down\"\n3,\"a,\"\"b\"\"\"\n".replace("\n", end);
    CsvFile file = file(text, "");

    for (int cut = 1; cut <= text.length() + 1; cut++) {
      assertThat(rows(file, cut)).containsExactly("2|1|up" + end + "2,down", "4|3|a,\"b\"");
    }
  }

  /** The padding moves each byte of a record across the end of the reader's buffer in turn. */
  @Test
  void recordsSurviveMarksAndTheEndsOfBuffers() throws IOException {
    String record = "\"é\"\"\",\"\r\n\"\"\"\r\n";
    int count = 6000;
    for (int padding = 0; padding < 16; padding++) {
      CsvFile file = file("a,b\r\n" + "x".repeat(padding) + ",y\r\n" + record.repeat(count), "");
      List<String> expected = new ArrayList<>(List.of("2|" + "x".repeat(padding) + "|y"));
      IntStream.range(0, count).forEach(i -> expected.add(3 + 2 * i + "|é\"|\r\n\""));
      long mark = file.scan().marks().get(2).offset();

      assertThat(rows(file)).isEqualTo(expected);
      assertThat(rows(file, 20_001, mark - 1, mark, mark + 1, 70_000)).isEqualTo(expected);
    }
  }

  @Test
  void anOpenQuoteIsRefusedAtTheLimit() throws IOException {
    CsvFile file = file("a,b\n1,\"" + "x\n".repeat(200_000), "?longest=100kB");

    assertThatThrownBy(file::scan)
        .hasMessageContainingAll("t.csv, line 2", "longer than 100.0 KB", "longest");
  }
}
