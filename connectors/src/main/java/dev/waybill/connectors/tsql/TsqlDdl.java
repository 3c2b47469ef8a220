package dev.waybill.connectors.tsql;

import dev.waybill.connectors.Column;
import dev.waybill.connectors.design.Ddl;
import dev.waybill.connectors.design.Default;
import dev.waybill.connectors.design.Design;
import dev.waybill.connectors.design.Design.Index;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Cells;
import dev.waybill.connectors.values.Integers;
import java.util.List;
import java.util.Optional;

/** The definitions that both engines spell alike. */
public abstract class TsqlDdl implements Ddl {
  /** A literal of text. */
  protected abstract String literal(String text);

  /** A date or a time as text that the server reads alike in every language. */
  protected abstract String timeText(Row row, int cell, Kind kind);

  /** The function that gives the current time to a column of this type. */
  protected abstract String now(ValueType type);

  @Override
  public String quote(String name) {
    return "[" + name.replace("]", "]]") + "]";
  }

  @Override
  public Optional<String> defaultSql(Default value, ValueType type) {
    Kind kind = type.kind();
    if (!(value instanceof Default.Constant constant)) {
      return value instanceof Default.Now && kind.isTime()
          ? Optional.of(now(type))
          : Optional.empty();
    }
    String text = constant.text();
    if (kind == Kind.BOOLEAN) {
      return Optional.of(text.equals("t") ? "1" : "0");
    }
    if (kind.isTime()) {
      RowBuffer row = new RowBuffer(32);
      row.beginRow(1);
      Cells.addParsed(text, kind, row);
      return Optional.of("'" + timeText(Row.of(row.array()), 0, kind) + "'");
    }
    // In a literal, a backslash before a line break swallows both.
    return kind == Kind.BYTES || text.contains("\\\n") || text.contains("\\\r")
        ? Optional.empty()
        : Optional.of(kind.isNumber() ? text : literal(text));
  }

  /** A table has one identity column at most, of whole numbers and never NULL. */
  @Override
  public Optional<String> counterSql(Design table, Column column) {
    return table.table().columns().stream()
        .filter(each -> table.counters().containsKey(each.name()) && canCount(each))
        .findFirst()
        .filter(first -> first.name().equals(column.name()))
        .map(first -> "identity");
  }

  private static boolean canCount(Column column) {
    ValueType type = column.field().type();
    return column.notNull()
        && (Integers.includes(type.kind()) || (type.kind() == Kind.DECIMAL && type.scale() == 0));
  }

  /** Whether a column that does not say takes NULL depends on the database's options. */
  @Override
  public String columnSql(Design table, Column column) {
    String sql = Ddl.super.columnSql(table, column);
    if (table.counters().containsKey(column.name())) {
      return sql.replaceFirst(" not null$", "");
    }
    return column.notNull() ? sql : sql + " null";
  }

  protected static long keyBytes(Design table, Index index) {
    return index.columns().stream()
        .mapToLong(column -> TsqlTypes.keyBytes(table.column(column).field().type()))
        .sum();
  }

  /** The columns of a unique index that take NULL, which both engines count as a value there. */
  protected static List<String> nullableInUnique(Design table, Index index) {
    return index.columns().stream()
        .filter(column -> index.role() == Index.Role.UNIQUE && !table.column(column).notNull())
        .toList();
  }

  @Override
  public boolean refersToNullableKeys(List<String> columns) {
    return false;
  }
}
