package dev.waybill.options.job.foreign;

import dev.waybill.options.job.JobFile;
import dev.waybill.options.job.JobFiles;
import dev.waybill.options.job.Tree;
import java.util.LinkedHashMap;

/**
 * Another tool's files, as the tree of a job file.
 *
 * @param plansOnly whether they ask for a plan and no copy, which no key of a job says
 */
public record ForeignJob(Tree.Mapping tree, boolean plansOnly) {
  public JobFile job() {
    return JobFiles.bind(new LinkedHashMap<>(tree.entries()), tree.place().file());
  }
}
