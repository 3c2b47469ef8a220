package dev.waybill.connectors.design;

import dev.waybill.connectors.TableName;
import java.util.List;
import java.util.Map;

/**
 * What a source has to say about its chosen tables.
 *
 * @param sequences all of the source's that this user can see
 * @param leftBehind what belongs to no table and cannot be carried, such as "view top_customers"
 * @param placed the sequences that a job has given their names in the target already
 * @param lost by table, what a job's mapping has cost it
 */
public record Schema(
    Naming naming,
    List<Design> tables,
    List<Sequence> sequences,
    List<String> leftBehind,
    Map<TableName, Placed> placed,
    Map<TableName, List<String>> lost) {

  /** A sequence's name in its store, and whether the job asks for it by a pattern. */
  public record Placed(TableName original, boolean asked) {}

  public Schema(
      Naming naming, List<Design> tables, List<Sequence> sequences, List<String> leftBehind) {
    this(naming, tables, sequences, leftBehind, Map.of(), Map.of());
  }

  public Schema with(List<Design> designs, List<String> rest) {
    return new Schema(naming, designs, sequences, rest, placed, lost);
  }
}
