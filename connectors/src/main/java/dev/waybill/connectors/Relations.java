package dev.waybill.connectors;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Questions about a list of relations. */
public final class Relations {
  private final Map<TableName, Relation> byName = new LinkedHashMap<>();
  private final Map<TableName, List<Relation>> children = new HashMap<>();

  public Relations(List<Relation> all) {
    for (Relation relation : all) {
      byName.put(relation.name(), relation);
      relation
          .parents()
          .forEach(
              parent -> children.computeIfAbsent(parent, name -> new ArrayList<>()).add(relation));
    }
  }

  /** These tables with their partitions. Fails unless all are there and can be read. */
  public static List<Relation> readable(List<Relation> all, List<TableName> tables) {
    Relations relations = new Relations(all);
    Set<Relation> chosen = new LinkedHashSet<>();
    for (TableName table : tables) {
      Relation found =
          relations
              .named(table)
              .orElseThrow(
                  () -> new Failure("Table " + table + " was dropped while the run went on."));
      chosen.addAll(relations.withPartitions(found));
    }
    List<String> obstacles = obstacles(chosen);
    if (!obstacles.isEmpty()) {
      throw new Failure(String.join("\n", obstacles));
    }
    return List.copyOf(chosen);
  }

  public static List<String> obstacles(Collection<Relation> relations) {
    return relations.stream().map(Relation::obstacle).filter(Objects::nonNull).toList();
  }

  public Collection<Relation> all() {
    return byName.values();
  }

  public Optional<Relation> named(TableName name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** Its partitions, or the tables that inherit from it. */
  public List<Relation> children(Relation parent) {
    return children.getOrDefault(parent.name(), List.of());
  }

  /** The relation, then its partitions at every depth. */
  public List<Relation> withPartitions(Relation relation) {
    List<Relation> family = new ArrayList<>(List.of(relation));
    if (relation.sort() == Relation.Sort.PARTITIONED) {
      children(relation).forEach(partition -> family.addAll(withPartitions(partition)));
    }
    return family;
  }
}
