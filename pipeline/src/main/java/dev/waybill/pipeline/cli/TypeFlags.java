package dev.waybill.pipeline.cli;

import dev.waybill.options.TypeOverride;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flag that chooses the types of created columns. */
final class TypeFlags {
  @Option(
      names = "--type",
      paramLabel = "COLUMN=TYPE",
      description =
          "The type for a column of a table that is created, in the target's SQL. Repeatable.")
  List<String> types = new ArrayList<>();

  List<TypeOverride> overrides() {
    return types.stream().map(TypeOverride::parse).toList();
  }
}
