package dev.waybill.connectors.csv;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.Query;
import dev.waybill.connectors.Range;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.check.ForeignKey;
import dev.waybill.connectors.check.Queries;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.options.Refusal;
import java.util.Collection;
import java.util.List;

/** Files answer no SQL, and have neither keys nor anything that tells equal rows apart. */
record CsvQueries(Folder folder) implements Queries {
  static Refusal noSql() {
    return new Refusal(
        "CSV files cannot run SQL, so no query, expression or condition applies to them. Leave it out, or copy the files into a database first.");
  }

  @Override
  public Query describe(String sql) {
    throw noSql();
  }

  @Override
  public Field expression(String name, String sql, Range over) {
    throw noSql();
  }

  @Override
  public Range filtered(Range whole, String where) {
    throw noSql();
  }

  @Override
  public Query orphans(ForeignKey key) {
    throw noSql();
  }

  @Override
  public Range table(TableName table) {
    CsvFile file = folder.files(List.of(table)).get(table);
    if (file == null) {
      throw CsvFile.changed("The file of " + table);
    }
    return Range.unmeasured(folder.relation(file.path));
  }

  @Override
  public Field measured(Field column, ValueType counterpart) {
    Kind kind = counterpart.kind();
    return kind.isNumber() || kind.isTime() ? column.as(Origin.loose(kind)) : column;
  }

  @Override
  public List<ForeignKey> foreignKeys(Collection<TableName> tables) {
    return List.of();
  }

  @Override
  public List<Field> locator(TableName table) {
    return List.of();
  }
}
