package dev.waybill.connectors.check;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.Query;
import dev.waybill.connectors.Range;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.options.Checks;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The SQL that an engine writes for comparisons. None of it is run here, only described. */
public interface Queries {
  /** The line break ends any comment that the text ends in. */
  static String enclose(String sql) {
    return "(" + sql + "\n)";
  }

  /** A statement without its closing semicolon, and the comments after that. */
  static String withoutEnding(String sql) {
    return sql.replaceFirst(";(\\s|;|--[^\\n'\"]*+|/\\*[^*'\"]*+\\*/)*+\\z", "");
  }

  /** The user's own query. Fails with the server's words if it is not one. */
  Query describe(String sql);

  /** The user's own expression, over a table or a query. */
  Field expression(String name, String sql, Range over);

  /** A whole table, to describe expressions over. */
  Range table(TableName table);

  /**
   * One row per group: the groups' values, then one value per term. Empty where the server's sums
   * or order cannot be trusted, and the rows must be read instead.
   */
  default Optional<Query> aggregate(
      List<Range> rows, List<Field> groups, List<Term> terms, String where) {
    return Optional.empty();
  }

  /** Those of a whole table's or a query's rows for which the user's condition holds. */
  default Range filtered(Range whole, String where) {
    return Range.unmeasured(
        "(select * from " + whole.relation() + " where " + enclose(where) + ") q");
  }

  /** A column as an aggregate reads it. One that has no type takes that of its counterpart. */
  default Field measured(Field column, ValueType counterpart) {
    return column;
  }

  /** The foreign keys that these tables declare. */
  List<ForeignKey> foreignKeys(Collection<TableName> tables);

  /** One row: the number of rows whose parent is missing. */
  Query orphans(ForeignKey key);

  /**
   * What tells apart rows of one table, under one snapshot, even if they are equal. Empty where
   * nothing does: a repair then rewrites the table.
   */
  List<Field> locator(TableName table);

  /**
   * An aggregate that a server computes exactly; never an average. With no field, it counts rows.
   */
  record Term(Checks.Measure measure, @Nullable Field field) {}
}
