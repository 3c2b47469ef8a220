package dev.waybill.pipeline.run;

import java.util.Set;
import java.util.ArrayList;
import dev.waybill.options.job.BatchEntry;
import dev.waybill.options.job.JobFile;
import dev.waybill.pipeline.plan.JobTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import dev.waybill.pipeline.plan.Overview;
import dev.waybill.options.Refusal;
import dev.waybill.options.TableFilter;
import static java.util.Objects.requireNonNull;
/**
 * A whole job in order, whatever has been done of it already.
 *
 * @param tables those of the file, before any flag narrows them
 */
record Schedule(List<Batch> batches, List<JobTable> tables, Dependencies dependencies, Map<JobTable, Set<JobTable>> parents) {
  /** @param overview absent for a job that only compares datasets */
  static Schedule of(JobFile file, Map<String, BatchEntry> entries, Optional<Overview> overview) {
    List<String> problems = new ArrayList<>();
    List<JobTable> tables = overview.map(found -> found.tables(TableFilter.of(file.include(), file.exclude()))).orElse(List.of());
    boolean ordered = !file.steps().isEmpty() || file.tables().values().stream().anyMatch(entry -> !entry.after().isEmpty() || !entry.parts().isEmpty());
    Optional<Overview> ordering = overview.filter(any -> ordered);
    JobNames names = new JobNames(file, tables, ordering.map(Overview::targetTables).orElse(List.of()), problems);
    Batches dealt = new Batches(file, entries, names, problems);
    Map<String, List<Stage>> members = dealt.members();
    Map<JobTable, Set<JobTable>> parents = ordering.map(found -> found.parents(tables)).orElse(Map.of());
 Dependencies dependencies = new Dependencies(members.values(), names, parents, problems);
    List<Batch> batches = dealt.inOrder(name -> new Waves(dependencies, problems).order(requireNonNull(members.get(name))));
    Refusal.ifAny(problems);
    return new Schedule(batches, tables, dependencies, parents);
  }

  List<Stage> stages() {
    return batches.stream().flatMap(batch -> batch.stages().stream()).toList();
  }
}
