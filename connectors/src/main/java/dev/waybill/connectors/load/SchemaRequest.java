package dev.waybill.connectors.load;

import dev.waybill.connectors.Table;
import dev.waybill.connectors.TableName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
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
 * @param tables the source tables that are copied as one, partitions apart, as they are read
 * @param scopes by target table, a condition for the only rows that emptying it may delete
 * @param resumed target tables that an unfinished run of this job has begun on
 * @param types by source table and column, the types that the user chose
 * @param loosened by source table, the NOT NULL columns that {@code tables} has as nullable, since
 *     a rule may give NULL
 */
public record SchemaRequest(
    Map<TableName, TableName> all,
    Map<TableName, TableName> missing,
    Set<TableName> loaded,
    Set<TableName> emptied,
    Set<TableName> staged,
    @Nullable String toSchema,
    boolean wholeDatabase,
    Map<TableName, Table> tables,
    Map<TableName, Map<String, String>> types,
    Map<TableName, Set<String>> loosened,
    Set<TableName> resumed,
    Map<TableName, String> scopes) {
  /** The target's tables that exist, partitions apart. */
  public List<TableName> existing() {
    return tables.keySet().stream()
        .filter(table -> !missing.containsKey(table))
        .map(all::get)
        .toList();
  }

  /** The part about some of the source's tables, from a store that is copied whole or is not. */
  public SchemaRequest only(Predicate<TableName> wanted, boolean whole) {
    return new SchemaRequest(
        only(all, wanted),
        only(missing, wanted),
        loaded,
        emptied,
        staged,
        toSchema,
        wholeDatabase && whole,
        only(tables, wanted),
        only(types, wanted),
        only(loosened, wanted),
        resumed,
        scopes);
  }

  private static <T> Map<TableName, T> only(
      Map<TableName, T> bySource, Predicate<TableName> wanted) {
    Map<TableName, T> some = new LinkedHashMap<>(bySource);
    some.keySet().removeIf(wanted.negate());
    return some;
  }

  /** The request to create the resumed tables, as the run that began on them had it. */
  public SchemaRequest asBegun() {
    Map<TableName, TableName> begun = new HashMap<>(all);
    begun.keySet().retainAll(tables.keySet());
    begun.values().retainAll(resumed);
    return new SchemaRequest(
        all,
        begun,
        Set.of(),
        Set.of(),
        Set.of(),
        toSchema,
        wholeDatabase,
        tables,
        types,
        loosened,
        Set.of(),
        scopes);
  }

  /** Whether the plan depends on how the existing tables are defined. */
  public boolean buildsOnExisting() {
    return !missing.isEmpty() || !types.isEmpty();
  }
}
