package dev.waybill.connectors.discover;

import dev.waybill.connectors.Endpoint;
import java.io.Serializable;
import java.util.List;

/**
 * The tables to scan.
 *
 * @param snapshot the source's, which its holder keeps until the scan ends
 * @param settled what is known before any row is read
 */
public record DiscoveryPlan(
    Endpoint source,
    String snapshot,
    Endpoint target,
    List<TableScan> tables,
    List<Finding> settled,
    List<String> notes)
    implements Serializable {}
