package dev.waybill.connectors.postgres.schema;

import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A database's relations, and how they descend from one another. */
final class Relations {
  private final Map<Long, Relation> byOid = new LinkedHashMap<>();
  private final Map<TableName, Relation> byName = new HashMap<>();
  private final Map<Long, List<Relation>> children = new HashMap<>();

  Relations(List<Relation> relations) {
    for (Relation relation : relations) {
      byOid.put(relation.oid(), relation);
      byName.put(relation.name(), relation);
      for (long parent : relation.parents()) {
        children.computeIfAbsent(parent, oid -> new ArrayList<>()).add(relation);
      }
    }
  }

  static Relations read(Connection connection) throws SQLException {
    return new Relations(Relation.read(connection, List.of()));
  }

  Optional<Relation> find(TableName name) {
    return Optional.ofNullable(byName.get(name));
  }

  Relation withOid(long oid) {
    return requireNonNull(byOid.get(oid));
  }

  List<Relation> named(Set<TableName> names) {
    return byOid.values().stream().filter(relation -> names.contains(relation.name())).toList();
  }

  List<Relation> parents(Relation relation) {
    return relation.parents().stream().map(this::withOid).toList();
  }

  /** The relation and its partitions at every depth. */
  Stream<Relation> withPartitions(Relation relation) {
    List<Relation> partitions =
        relation.partitioned() ? children.getOrDefault(relation.oid(), List.of()) : List.of();
    return Stream.concat(Stream.of(relation), partitions.stream().flatMap(this::withPartitions));
  }

  /** The relation and each table that it is a partition of. */
  Stream<Relation> withPartitionedAncestors(Relation relation) {
    return Stream.concat(
        Stream.of(relation),
        parents(relation).stream()
            .filter(Relation::partitioned)
            .flatMap(this::withPartitionedAncestors));
  }
}
