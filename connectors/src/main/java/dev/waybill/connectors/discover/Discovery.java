package dev.waybill.connectors.discover;

import static java.util.stream.Collectors.groupingBy;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What a scan found, the gravest first. */
public record Discovery(List<Scanned> tables, List<Finding> findings, List<String> notes)
    implements Serializable {
  /**
   * What was read of one table.
   *
   * @param sampled whether some of its rows were not read
   * @param rules what the job's rules would change in the rows that were read
   */
  public record Scanned(String table, String target, long rows, boolean sampled, List<String> rules)
      implements Serializable {}

  /** Sums the tallies up. Asks the target how it spells the types that it advises. */
  public static Discovery of(DiscoveryPlan plan, List<TableTally> parts) {
    Map<Integer, List<TableTally>> byTable = parts.stream().collect(groupingBy(part -> part.table));
    List<Scanned> tables = new ArrayList<>();
    List<ColumnFindings> columns = new ArrayList<>();
    for (TableScan table : plan.tables()) {
      TableTally seen = new TableTally(tables.size(), table);
      byTable.getOrDefault(seen.table, List.of()).forEach(seen::addAll);
      tables.add(
          new Scanned(
              table.name(),
              table.target().toString(),
              seen.rows,
              table.sampled(),
              seen.changes.sentences()));
      IntStream.range(0, table.probes().size())
          .forEach(cell -> columns.add(new ColumnFindings(table, cell, seen)));
    }
    TargetTypes types =
        new TargetTypes(
            plan.target(), columns.stream().flatMap(column -> column.narrowerType().stream()));
    List<Finding> findings = new ArrayList<>(plan.settled());
    for (ColumnFindings column : columns) {
      findings.addAll(column.problems());
      findings.addAll(column.advice(types));
    }
    findings.sort(Comparator.comparing(Finding::grade).thenComparing(Finding::table));
    return new Discovery(tables, findings, plan.notes());
  }

  public List<Finding> graded(Finding.Grade grade) {
    return findings.stream().filter(finding -> finding.grade() == grade).toList();
  }

  /** Whether a copy would stop, or be refused. */
  public boolean stopsACopy() {
    return findings.size() > graded(Finding.Grade.ADVICE).size();
  }

  public boolean isSample() {
    return tables.stream().anyMatch(Scanned::sampled);
  }
}
