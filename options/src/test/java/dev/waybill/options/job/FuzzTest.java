package dev.waybill.options.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.waybill.options.Address;
import dev.waybill.options.Refusal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged jobs and addresses are read or refused, and no refusal shows the password. */
class FuzzTest {
  private static final int ROUNDS = Integer.getInteger("waybill.fuzz", 2000);
  private static final String PASSWORD = "Zq7tiger";
  private static final List<String> PIECES =
      Stream.concat(
              ":-?,[]{}#&*!|>'\"%@`\\/=;$~.() \t\n\r\0\u00a0\u0085\u2028“é"
                  .chars()
                  .mapToObj(Character::toString),
              Stream.of(
                  ": ", "\n  ", "- ", "${", "${PW}", "<<: ", "*a", "&a ", "---\n", "!!", "\\U",
                  "\\x", "%YAML ", "1e99", "null", "😀", "://", "jdbc:"))
          .toList();

  private static final String YAML =
      """
      source: [old, "csv:in?header=true"]
      target: postgresql://app:${PW}@h:5432/db
      chunkSize: 16MB
      stores:
        old: {url: "oracle://app@h/db", password: Zq7tiger, drivers: a.jar}
        new: mysql://app:Zq7tiger@h/db
      rename: {tables: [{from: "t_(.*)", to: $1, letters: lower}]}
      tables:
        a: &a
          where: |
            x > 1
          limit: {percent: 2.5}
          columns: {b: c, d: {type: "numeric(9,2)", rules: [round, "zone:UTC"]}}
        b: {<<: *a, ifExists: append}
      """;
  private static final String JSON =
      """
      {"source": "mysql://app:Zq7tiger@h/db", "jobs": 2, "verify": true, "log": null,
      \t"include": ["a.*"], "maskingKey": "${PW}", "steps": {"s": {"sqlFile": "a\\/b.sql", "cost": "1GB"}}}
      """;
  private static final List<String> ADDRESSES =
      List.of(
          "postgresql://app:Zq7tiger@h:5432,[::1]/db?sslmode=require",
          "mysql://h/db?user=app&password=Zq7tiger",
          "jdbc:oracle:thin:app/Zq7tiger@//h:1521/db",
          "jdbc:sqlserver://h;user=app;password=Zq7tiger",
          "sqlite:~/a.db?password=Zq7tiger",
          "csv:in?delimiter=%3B");

  private final Random random = new Random(5);

  @Test
  void jobs(@TempDir Path folder) {
    Saved saved = new Saved(folder, Map.of("PW", PASSWORD));
    fuzz(List.of(YAML, JSON), saved::read);
  }

  @Test
  void addresses() {
    fuzz(ADDRESSES, text -> Address.parse("source", text));
  }

  @Test
  void manyHostsOverflowNoStack() {
    String hosts = "h" + ",h".repeat(10_000);
    assertThat(Address.parse("source", "mysql://" + hosts + "/db").hosts()).isEqualTo(hosts);
  }

  private void fuzz(List<String> samples, Consumer<String> reader) {
    samples.forEach(reader);
    int read = 0;
    for (int round = 0; round < ROUNDS; round++) {
      read += isRead(damage(samples.get(round % samples.size())), reader) ? 1 : 0;
    }
    assertThat(read).as("texts that were still read").isBetween(ROUNDS / 20, ROUNDS - ROUNDS / 20);
  }

  private static boolean isRead(String text, Consumer<String> reader) {
    Throwable thrown = catchThrowable(() -> reader.accept(text));
    if (thrown != null) {
      assertThat(thrown).as("%s", text).isInstanceOf(Refusal.class).hasNoCause();
      assertThat(thrown.getMessage()).as("%s", text).doesNotContain(PASSWORD, "Exception");
    }
    return thrown == null;
  }

  private String damage(String sample) {
    StringBuilder text = new StringBuilder(sample);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(text.length() + 1);
      String piece = PIECES.get(random.nextInt(PIECES.size()));
      switch (random.nextInt(8)) {
        case 0 -> text.setLength(at);
        case 1, 2 -> text.delete(at, at + 1 + random.nextInt(4));
        case 3, 4 -> text.replace(at, at + 1, piece);
        default -> text.insert(at, piece);
      }
    }
    return text.toString();
  }
}
