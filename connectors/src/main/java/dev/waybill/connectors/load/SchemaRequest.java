package dev.waybill.connectors.load;

import dev.waybill.connectors.TableName;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a copy needs of the target's schema.
 *
 * @param all every chosen source relation, with its name in the target
 * @param missing those to create
 * @param loaded target tables that exist and get rows directly
 * @param emptied those of them whose rows go first
 * @param staged target tables that get rows through a staging table
 * @param wholeDatabase no pattern narrowed the choice
 */
public record SchemaRequest(
    Map<TableName, TableName> all,
    Map<TableName, TableName> missing,
    Set<TableName> loaded,
    Set<TableName> emptied,
    Set<TableName> staged,
    @Nullable String toSchema,
    boolean wholeDatabase) {}
