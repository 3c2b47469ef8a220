package dev.waybill.pipeline.cli;

import dev.waybill.options.Rules;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The keys that the user gives. */
final class KeyFlags {
  @Option(
      names = "--key",
      paramLabel = "[TABLE:]COLUMNS",
      description =
          "Pair rows by these columns, with commas between. Default: the primary key, else a unique one, else the whole row. Repeatable.")
  List<String> keys = new ArrayList<>();

  List<Rules.Key> keys() {
    return keys.stream().map(Rules.Key::parse).toList();
  }
}
