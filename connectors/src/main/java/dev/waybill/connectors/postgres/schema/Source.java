package dev.waybill.connectors.postgres.schema;

import dev.waybill.connectors.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The source's catalog, as far as the selected tables reach.
 *
 * @param tables the selected relations
 */
record Source(
    Relations relations,
    List<Relation> tables,
    Map<Long, List<Column>> columns,
    Map<Long, List<Check>> checks,
    List<Index> indexes,
    List<ForeignKey> foreignKeys,
    Map<Long, Sequence> sequences,
    Map<Long, UserType> types,
    Map<Long, Collation> collations,
    Map<String, Extension> extensions,
    Needs needs) {
  static Source read(Connection source, Set<TableName> selected) throws SQLException {
    Relations relations = new Relations(Relation.read(source, selected));
    List<Relation> tables = relations.named(selected);
    long[] oids = Relation.oids(tables);
    Map<Long, UserType> types = new LinkedHashMap<>();
    UserType.read(source).forEach(type -> types.put(type.oid(), type));
    Map<Long, Collation> collations = new LinkedHashMap<>();
    Collation.read(source).forEach(collation -> collations.put(collation.oid(), collation));
    return new Source(
        relations,
        tables,
        Column.read(source, oids),
        Check.ofTables(source, oids),
        Index.read(source, relations, oids),
        ForeignKey.read(source, relations),
        Sequence.read(source),
        types,
        collations,
        Extension.read(source),
        Needs.read(source));
  }

  List<Column> columnsOf(Relation table) {
    return columns.getOrDefault(table.oid(), List.of());
  }

  List<Check> checksOf(Relation table) {
    return table.unenforced() ? List.of() : checks.getOrDefault(table.oid(), List.of());
  }
}
