package dev.waybill.connectors.design;

import dev.waybill.connectors.TableName;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/**
 * What a target has already.
 *
 * @param names those of its tables, indexes, constraints and sequences
 * @param tables the chosen tables that exist
 * @param unfinished those whose keys an earlier run has yet to build
 * @param drawn source tables that it creates in a way of its own, but for the foreign keys that
 *     their designs have
 */
public record Ground(
    Collection<String> schemas,
    Collection<String> names,
    Set<TableName> sequences,
    Map<TableName, Design> tables,
    Set<TableName> unfinished,
    Set<TableName> drawn) {}
