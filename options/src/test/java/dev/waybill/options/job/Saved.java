package dev.waybill.options.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.options.Refusal;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Job files in a test's folder. */
record Saved(Path folder, Map<String, String> environment) {
  /** Saves the texts as 1.yaml, 2.yaml and so on, and reads them as one job. */
  JobFile read(String... texts) {
    List<Path> files = new ArrayList<>();
    for (String text : texts) {
      files.add(save((files.size() + 1) + ".yaml", text.getBytes(UTF_8)));
    }
    return JobFiles.read(files, environment);
  }

  /** What is wrong with them, with the folder left out. */
  List<String> problems(String... texts) {
    Refusal refusal = catchThrowableOfType(Refusal.class, () -> read(texts));
    assertThat(refusal).as("the refusal").isNotNull().hasNoCause();
    return refusal.problems().stream()
        .map(problem -> problem.replace(folder + File.separator, ""))
        .toList();
  }

  Path save(String name, byte[] bytes) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
