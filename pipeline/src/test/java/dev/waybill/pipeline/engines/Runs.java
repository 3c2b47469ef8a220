package dev.waybill.pipeline.engines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waybill.pipeline.Cli;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs verbs between two addresses, and checks how they ended. */
public final class Runs {
  public static final String SMALL_CHUNKS = "--chunk-size=16kB";

  private Runs() {}

  public static Cli.Result run(String verb, String source, String target, String... flags) {
    return Cli.run(
        Stream.concat(Stream.of(verb, source, target, "--json", "--jobs=2"), Stream.of(flags))
            .toArray(String[]::new));
  }

  /** A copy that must end verified. */
  public static Cli.Result copy(String source, String target, String... flags) {
    return verified(run("copy", source, target, flags));
  }

  public static Cli.Result verified(Cli.Result result) {
    return ended(result, 0, "verified");
  }

  public static Cli.Result different(Cli.Result result) {
    return ended(result, 1, "different");
  }

  public static Cli.Result refused(Cli.Result result, String... words) {
    return ended(result, 2, "refused", words);
  }

  public static Cli.Result failed(Cli.Result result, String... words) {
    return ended(result, 3, "failed", words);
  }

  /** The words are looked for in standard error, ignoring case. */
  public static Cli.Result ended(Cli.Result result, int exit, String status, String... words) {
    assertThat(result.status()).as("%s", result).isEqualTo(exit);
    assertThat(result.json().path("status").asText()).as("%s", result).isEqualTo(status);
    assertThat(result.err()).doesNotContain("\tat ", "Unexpected error");
    for (String word : words) {
      assertThat(result.err()).containsIgnoringCase(word);
    }
    return result;
  }

  /** The JSON document's entry for the table of this name, in any schema and letter case. */
  public static JsonNode table(Cli.Result result, String name) {
    for (JsonNode table : result.json().path("tables")) {
      if (table.path("table").asText().matches("(?i)(.*\\.)?" + Pattern.quote(name))) {
        return table;
      }
    }
    throw new AssertionError("No table " + name + " in " + result);
  }
}
