package dev.waybill.pipeline.run;

import dev.waybill.options.IfExists;
import dev.waybill.options.Refusal;
import dev.waybill.options.job.JobFile;
import dev.waybill.options.job.TableEntry;
import dev.waybill.pipeline.plan.Overview;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Refuses parts ahead where a load cannot be left unfinished. */
public final class PartsAhead {
  private PartsAhead() {}

  /** An append's rows wait in a table of its run, and files are published whole. */
  public static void check(
      JobFile file, List<Stage> stages, IfExists usual, Supplier<Overview> overview) {
    for (Stage stage : stages) {
      if (stage instanceof Stage.Parts parts) {
        List<TableEntry> entries = parts.table().labels().stream().map(file.tables()::get).toList();
        boolean appends =
            entries.stream()
                    .map(TableEntry::ifExists)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(usual)
                == IfExists.APPEND;
        if (appends || !overview.get().targetDeclaresTables()) {
          throw new Refusal(
              entries
                  .get(0)
                  .place()
                  .of("parts")
                  .says(
                      "Parts of %s cannot be copied ahead, since %s all at once. Copy the whole table in one batch."
                          .formatted(
                              parts.table(), appends ? "an append arrives" : "a file is written")));
        }
      }
    }
  }
}
