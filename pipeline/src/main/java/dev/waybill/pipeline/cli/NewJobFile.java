package dev.waybill.pipeline.cli;

import dev.waybill.options.Refusal;
import dev.waybill.options.job.JobText;
import dev.waybill.options.job.Tree;
import dev.waybill.pipeline.report.Terminal;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job file that a verb writes: never over another, and with no password in it. */
final class NewJobFile {
  private final @Nullable Path path;
  private final JobText text;

  /** With no path, it goes to standard output. */
  NewJobFile(@Nullable Path path) {
    this.path = path;
    this.text = new JobText(path == null ? Path.of("") : path.resolveSibling(""));
  }

  String yaml(Tree keys) {
    return text.yaml(keys);
  }

  /** What a verb answers under --json. */
  record Saved(@Nullable String file, List<String> variables, String text) {
    void print(Terminal terminal) {
      if (file == null) {
        terminal.out().print(text);
        terminal.out().flush();
      } else {
        terminal.say("Wrote " + file + ".");
      }
      if (!variables.isEmpty()) {
        terminal.say(
            "It holds no password. Set " + String.join(", ", variables) + " before you run it.");
      }
      if (file != null) {
        terminal.say("Next: waybill run" + (file.equals(InitVerb.USUAL_NAME) ? "" : " " + file));
      }
    }
  }

  Saved save(String content) {
    try {
      if (path != null) {
        Files.writeString(path, content, StandardOpenOption.CREATE_NEW);
      }
    } catch (FileAlreadyExistsException e) {
      throw new Refusal(path + " exists already. Move it away, or name another file with -o.");
    } catch (IOException e) {
      throw new Refusal("Cannot write " + path + ". Check its folder and permissions.");
    }
    return new Saved(path == null ? null : path.toString(), text.variables(), content);
  }
}
