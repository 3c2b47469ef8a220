package dev.waybill.pipeline.report;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.waybill.connectors.log.Difference;
import dev.waybill.connectors.log.Outcome;
import dev.waybill.connectors.log.Proof;
import dev.waybill.connectors.log.Status;
import dev.waybill.connectors.log.TableResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The document that {@code --json} prints. */
public final class JsonReport {
  private JsonReport() {}

  public static void print(Report report, Terminal terminal) {
    Outcome outcome = report.outcome();
    Map<String, @Nullable Object> document = heading(outcome.run().id(), outcome.status());
    document.put("verdict", Verdict.of(outcome).toString());
    document.put("source", outcome.run().source());
    document.put("target", outcome.run().target());
    document.put("snapshot", outcome.run().snapshot());
    document.put("started", outcome.run().started().toString());
    document.put("finished", outcome.finished().toString());
    document.put("tables", outcome.tables().stream().map(JsonReport::table).toList());
    document.put("checks", outcome.checks());
    document.put("notCarriedOver", report.notCarriedOver());
    document.put("notes", report.notes());
    if (!report.itinerary().batches().isEmpty()) {
      document.put("batches", report.itinerary().batches());
      document.put("steps", report.itinerary().steps());
    }
    print(document, terminal);
  }

  /** For a run that was refused or failed. None of its tables counts as checked. */
  public static void printEnded(
      String run, Status status, List<String> problems, List<String> tables, Terminal terminal) {
    Map<String, @Nullable Object> document = heading(run, status);
    document.put("problems", problems);
    document.put(
        "tables",
        tables.stream().map(table -> Map.of("table", table, "status", "failed")).toList());
    print(document, terminal);
  }

  public static void print(Object document, Terminal terminal) {
    try {
      terminal
          .out()
          .println(
              new ObjectMapper()
                  .writerWithDefaultPrettyPrinter()
                  .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                  .writeValueAsString(document));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, @Nullable Object> heading(String run, Status status) {
    Map<String, @Nullable Object> document = new LinkedHashMap<>();
    document.put("run", run);
    document.put("status", status.toString());
    return document;
  }

  private static Map<String, @Nullable Object> table(TableResult table) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("table", table.table());
    json.put("target", table.target());
    json.put("status", table.status());
    json.put("copied", table.copied());
    json.put("kept", table.kept());
    json.put("rejected", table.rejected());
    Optional<Proof> proof = Optional.ofNullable(table.proof());
    BiConsumer<String, Function<Proof, Object>> put =
        (name, value) -> json.put(name, proof.map(value).orElse(null));
    put.accept("allSourceRows", Proof::allSourceRows);
    put.accept("sourceRows", Proof::sourceRows);
    put.accept("targetRows", Proof::targetRows);
    put.accept("matched", found -> found.matched() - table.rejected());
    put.accept("changed", found -> found.tally().changed());
    put.accept("onlySource", found -> found.tally().onlySource());
    put.accept("onlyTarget", found -> found.tally().onlyTarget());
    put.accept("duplicated", found -> found.tally().duplicated());
    put.accept("repeatedKeys", found -> found.tally().repeatedKeys());
    put.accept("tolerated", found -> found.tally().tolerated());
    put.accept("inFlight", found -> found.tally().inFlight());
    put.accept("method", Proof::method);
    put.accept("sourceDigest", Proof::sourceDigest);
    put.accept("targetDigest", Proof::targetDigest);
    json.put("repaired", table.fixes());
    json.put("key", table.key());
    json.put("faults", table.faults());
    json.put("rules", table.rules());
    json.put("notCompared", table.notCompared());
    json.put(
        "samples",
        proof.map(Proof::samples).orElse(List.of()).stream().map(JsonReport::sample).toList());
    return json;
  }

  private static Map<String, Object> sample(Difference row) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("kind", row.sort().toString());
    json.put("key", row.key().values());
    json.put("columns", row.changes().stream().map(Difference.Change::column).toList());
    json.put("values", row.changes());
    return json;
  }
}
