package dev.waybill.pipeline;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.pipeline.cli.Waybill;
import dev.waybill.pipeline.report.Terminal;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** Runs command lines in this JVM. {@link CliProcess} runs them in one of their own. */
public final class Cli {
  private Cli() {}

  /** How a command ended, and all that it printed. */
  public record Result(int status, String out, String err) {
    /** Standard output, which must be exactly one JSON document. */
    public JsonNode json() {
      try {
        return new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .readTree(out);
      } catch (JsonProcessingException e) {
        throw new AssertionError("Not one JSON document: " + this, e);
      }
    }

    /** The JSON document's entry for a table, named as {@code schema.table}. */
    public JsonNode table(String name) {
      for (JsonNode table : json().path("tables")) {
        if (table.path("table").asText().equals(name)) {
          return table;
        }
      }
      throw new AssertionError("No table " + name + " in " + this);
    }
  }

  public static Result run(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Waybill.execute(new Terminal(new PrintWriter(out), new PrintWriter(err), 0), args);
    return new Result(status, out.toString(), err.toString());
  }

  /** The command line of a verb between two databases, with {@code --json}. */
  public static String[] command(
      String verb, TestDatabase source, TestDatabase target, String... flags) {
    return Stream.concat(Stream.of(verb, source.url(), target.url(), "--json"), Stream.of(flags))
        .toArray(String[]::new);
  }
}
