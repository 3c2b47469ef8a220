package dev.waybill.options.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobReferenceTest {
  private static final Path SCHEMA = Path.of("../templates/job.schema.json");
  private static final Path PAGE = Path.of("../docs/job-keys.md");
  private static final String MARK = "`-Dwaybill.rewrite=true`.\n";

  private final Map<Class<?>, String> sections = new LinkedHashMap<>();

  @Test
  void theSchemaIsTheModels() throws IOException {
    expect(SCHEMA, new JobSchema().text());
  }

  @Test
  void theManualListsEveryKey() throws IOException {
    String page = Files.readString(PAGE);
    describe(JobFile.class);
    expect(
        PAGE,
        page.substring(0, page.indexOf(MARK) + MARK.length()) + String.join("", sections.values()));
  }

  private static void expect(Path file, String text) throws IOException {
    if (Boolean.getBoolean("waybill.rewrite")) {
      Files.writeString(file, text);
    }
    assertThat(file)
        .as("run with -Dwaybill.rewrite=true to renew it")
        .content(UTF_8)
        .isEqualTo(text);
  }

  private void describe(Class<?> entry) {
    if (sections.putIfAbsent(entry, "") != null) {
      return;
    }
    List<Key> keys = Key.allOf(entry);
    StringBuilder section = new StringBuilder("\n### " + title(entry) + "\n\n");
    if (entry.isAnnotationPresent(Shorthand.class)) {
      section.append("Written as plain text, it is just `" + keys.get(0).name() + "`.\n\n");
    }
    section.append("| Key | Value | Meaning |\n|---|---|---|\n");
    for (Key key : keys) {
      section.append(
          "| `%s` | %s | %s%s |\n"
              .formatted(
                  key.name(),
                  value(key.type(), key.notation()),
                  key.help().replace("|", "\\|"),
                  key.required() ? " Required." : ""));
    }
    sections.put(entry, section.toString());
  }

  private String value(Type type, Notation notation) {
    Class<?> raw = Key.raw(type);
    if (raw == List.class || raw == Map.class) {
      return (raw == List.class ? "list: " : "by name: ") + value(Key.element(type), notation);
    }
    if (Key.isEntry(raw)) {
      describe(raw);
      return "[%s](#%s)".formatted(title(raw), title(raw).toLowerCase(Locale.ROOT));
    }
    return notation == Notation.TEXT
        ? Scalars.describe(raw).replaceFirst("^a ", "")
        : notation.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String title(Class<?> entry) {
    return entry.getSimpleName().replaceFirst("(Entry|File)$", "");
  }
}
