package dev.waybill.connectors.postgres;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.postgres.schema.Remapping;
import dev.waybill.options.Address;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Large objects are not copied. A column that points to one which the target lacks is refused. */
record LargeObjects(List<String> problems, List<String> notCarriedOver) {
  private static final int IDS_PER_QUERY = 50_000;

  static LargeObjects survey(
      Connection source,
      Connection target,
      Set<TableName> tables,
      Remapping remapping,
      Address from)
      throws SQLException {
    long count =
        Jdbc.one(source, "select count(*) from pg_largeobject_metadata", row -> row.getLong(1));
    if (count == 0) {
      return new LargeObjects(List.of(), List.of());
    }
    TypeCatalog types = TypeCatalog.read(source);
    List<Optional<Map.Entry<TableName, String>>> columns =
        Jdbc.list(
            source,
            "select wanted.schema, wanted.name, a.attname, a.atttypid from %s join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped"
                .formatted(Catalog.WANTED),
            row ->
                types.refersToLargeObject(row.getLong(4))
                        && (tables.contains(Catalog.name(row))
                            || remapping.lends(Catalog.name(row), row.getString(3)))
                    ? Optional.of(Map.entry(Catalog.name(row), row.getString(3)))
                    : Optional.empty(),
            Catalog.names(
                Stream.concat(tables.stream(), remapping.reshaped().stream()).distinct().toList()));
    List<String> problems = new ArrayList<>();
    for (Map.Entry<TableName, String> column :
        columns.stream().flatMap(Optional::stream).toList()) {
      if (anyMissing(source, target, column.getKey(), column.getValue())) {
        problems.add(
            "Column %s of %s points to large objects, which Waybill does not copy. --exclude the table, or bring them first: %s | psql TARGET"
                .formatted(
                    column.getValue(),
                    column.getKey(),
                    PostgresSource.pgDump("--data-only --blobs --exclude-table='*.*'", from)));
      }
    }
    return new LargeObjects(
        problems, List.of(count + " large objects, whose contents are not compared either"));
  }

  private static boolean anyMissing(
      Connection source, Connection target, TableName table, String column) throws SQLException {
    String used =
        "select m.oid from pg_largeobject_metadata m where m.oid in (select %s::oid from only %s)"
            .formatted(Sql.quote(column), Sql.quote(table));
    String present =
        "select count(*) from pg_largeobject_metadata where oid = any(?::int8[]::oid[])";
    List<Long> ids = Jdbc.list(source, used, row -> row.getLong(1));
    for (int from = 0; from < ids.size(); from += IDS_PER_QUERY) {
      long[] some = ids.stream().skip(from).limit(IDS_PER_QUERY).mapToLong(id -> id).toArray();
      if (Jdbc.one(target, present, row -> row.getLong(1), some) < some.length) {
        return true;
      }
    }
    return false;
  }
}
