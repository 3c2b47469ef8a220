package dev.waybill.connectors.compute;

import dev.waybill.options.Refusal;
import dev.waybill.options.job.Nearest;
import dev.waybill.options.job.SqlName;
import java.util.List;

/** Finds a column by name, ignoring letter case where that leaves no doubt. */
final class ColumnNames {
  private ColumnNames() {}

  /** Its position, or -1. */
  static int find(String name, List<String> names) {
    List<String> found = new SqlName(name, false).among(names, each -> each);
    if (found.size() > 1) {
      throw new Refusal(name + " could be " + String.join(" or ", found) + ". Spell it exactly.");
    }
    return found.isEmpty() ? -1 : names.indexOf(found.get(0));
  }

  static int require(String name, List<String> names) {
    int position = find(name, names);
    if (position < 0) {
      throw new Refusal(missing(name, names));
    }
    return position;
  }

  static String missing(String name, List<String> names) {
    return "There is no column " + name + "." + Nearest.hint(name, names);
  }
}
