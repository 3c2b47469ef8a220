package dev.waybill.pipeline.cli;

import dev.waybill.options.Amount;
import dev.waybill.options.Checks;
import dev.waybill.options.ColumnName;
import dev.waybill.options.Dataset;
import dev.waybill.options.ProofSettings;
import dev.waybill.options.Rules;
import dev.waybill.options.VerifySettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The flags that say what {@code verify} compares, and how strictly. */
final class VerifyFlags {
  @Option(
      names = "--ignore-column",
      paramLabel = "COLUMN",
      description =
          "Leave it out. A COLUMN is column, table.column or schema.table.column. Repeatable, as are the next four.")
  List<String> ignored = new ArrayList<>();

  @Option(
      names = "--compare",
      paramLabel = "COLUMN=SQL",
      description = "Compare this expression in its place, on both sides.")
  List<String> both = new ArrayList<>();

  @Option(
      names = "--compare-source",
      paramLabel = "COLUMN=SQL",
      description = "Likewise, in the source only.")
  List<String> source = new ArrayList<>();

  @Option(
      names = "--compare-target",
      paramLabel = "COLUMN=SQL",
      description = "Likewise, in the target only.")
  List<String> target = new ArrayList<>();

  @Option(
      names = "--tolerance",
      paramLabel = "COLUMN=N",
      description = "Let numbers differ by N, and dates and times by N seconds.")
  List<String> tolerances = new ArrayList<>();

  @Option(
      names = "--check",
      paramLabel = "CHECK",
      description =
          "Also check count, sum, min, max or avg, each with an optional :COLUMN; or schema, foreign-keys or sequences. Repeatable.")
  List<String> checks = new ArrayList<>();

  @Option(
      names = "--group-by",
      paramLabel = "COLUMN",
      split = ",",
      description = "Compute column checks per group.")
  List<String> groupBy = new ArrayList<>();

  @Option(
      names = "--check-where",
      paramLabel = "SQL",
      description = "Compute column checks over these rows only.")
  String where = "";

  @Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      description = "How far a column check may be off. Default: 0.")
  String threshold = "0";

  @Option(names = "--no-rows", description = "Run only the checks.")
  boolean noRows;

  @Option(
      names = "--sample",
      paramLabel = "PERCENT",
      description = "Compare this share of the keys, the same ones each time. Not a proof.")
  String sample = "100";

  @Option(
      names = "--recheck-after",
      paramLabel = "SECONDS",
      description =
          "Read differing keys again after this delay, to tell rows in flight from faults.")
  long recheckAfter;

  VerifySettings settings(ProofFlags proof, List<Rules.Key> keys, List<Dataset> datasets) {
    return new VerifySettings(
        new ProofSettings(
            proof.hashing,
            proof.samples,
            Amount.percent("--sample", sample),
            Duration.ofSeconds(recheckAfter)),
        new Rules(
            keys,
            ignored.stream().map(name -> new ColumnName(name.strip())).toList(),
            expressions("--compare-source", source),
            expressions("--compare-target", target),
            tolerances.stream().map(Rules.Tolerance::parse).toList()),
        datasets,
        Checks.parse(checks, groupBy, where, Amount.percent("--threshold", threshold)),
        !noRows);
  }

  private List<Rules.Expression> expressions(String flag, List<String> oneSide) {
    return Stream.concat(
            both.stream().map(text -> Rules.Expression.parse("--compare", text)),
            oneSide.stream().map(text -> Rules.Expression.parse(flag, text)))
        .toList();
  }
}
