package dev.waybill.connectors.design;

import java.util.List;

/**
 * What a source has to say about its chosen tables.
 *
 * @param sequences all of the source's that this user can see
 * @param leftBehind what belongs to no table and cannot be carried, such as "view top_customers"
 */
public record Schema(
    Naming naming, List<Design> tables, List<Sequence> sequences, List<String> leftBehind) {}
