package dev.waybill.connectors.jdbc;

import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.UnaryOperator;

/**
 * How one type's values pass between cells and JDBC.
 *
 * @param select turns a column into the expression to fetch
 * @param placeholder what stands for a value in a statement: {@code ?}, or an expression around one
 * @param nullType the {@link Types} code that binds a NULL
 */
public record Codec(
    UnaryOperator<String> select, Reader reader, String placeholder, Writer writer, int nullType) {
  /**
   * Adds exactly one cell: the value, NULL, or a {@link Misfit} for what is no value of the type.
   */
  public interface Reader {
    void read(ResultSet result, int column, RowBuffer out) throws SQLException;
  }

  /** Binds a cell that is not NULL. An SQLState of class 22 blames the row. */
  public interface Writer {
    void write(PreparedStatement statement, int parameter, Row row, int cell) throws SQLException;
  }

  public Codec selecting(UnaryOperator<String> expression) {
    return new Codec(expression, reader, placeholder, writer, nullType);
  }

  public Codec reading(Reader other) {
    return new Codec(select, other, placeholder, writer, nullType);
  }

  public Codec writing(Writer other) {
    return writing(placeholder, other, nullType);
  }

  public Codec writing(String expression, Writer other, int otherNullType) {
    return new Codec(select, reader, expression, other, otherNullType);
  }

  public void bind(PreparedStatement statement, int parameter, Row row, int cell)
      throws SQLException {
    if (row.isNull(cell)) {
      statement.setNull(parameter, nullType);
    } else {
      writer.write(statement, parameter, row, cell);
    }
  }
}
