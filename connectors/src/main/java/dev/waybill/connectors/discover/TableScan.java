package dev.waybill.connectors.discover;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.Range;
import dev.waybill.connectors.TableName;
import java.io.Serializable;
import java.util.List;

/**
 * What to read of one table.
 *
 * @param name the source table, as reports and settings call it
 * @param key positions among the probes; empty names a row by all its values
 * @param sampled whether the ranges leave some of its rows out
 */
public record TableScan(
    String name,
    TableName target,
    List<Probe> probes,
    List<Integer> key,
    List<Range> ranges,
    boolean sampled)
    implements Serializable {
  List<Field> fields() {
    return probes.stream().map(Probe::read).toList();
  }
}
