package dev.waybill.connectors.sybase;

import dev.waybill.connectors.Column;
import dev.waybill.connectors.design.Design;
import dev.waybill.connectors.design.Design.Index;
import dev.waybill.connectors.design.Design.Reference;
import dev.waybill.connectors.design.Naming;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.tsql.Tsql;
import dev.waybill.connectors.tsql.TsqlDdl;
import java.util.Optional;

/** ASE's names and definitions. A schema is a user, so none is created. */
final class SybaseDdl extends TsqlDdl {
  private static final Naming NAMING = new Naming("sybase", "dbo", true, Naming.Case.IGNORED, 253);

  private final SybaseTypes types;

  SybaseDdl(SybaseTypes types) {
    this.types = types;
  }

  @Override
  public Naming naming() {
    return NAMING;
  }

  @Override
  public ValueType type(String declared) {
    return types.type(declared);
  }

  @Override
  public String declare(ValueType source, boolean indexed) {
    return types.declare(source, indexed);
  }

  /** Brackets serve for every sort of name, but cannot hold one. */
  @Override
  public String quote(String name) {
    return name.contains("]") ? '"' + name.replace("\"", "\"\"") + '"' : super.quote(name);
  }

  @Override
  protected String literal(String text) {
    return Tsql.literal(text);
  }

  @Override
  protected String timeText(Row row, int cell, Kind kind) {
    return SybaseCodecs.timeText(row, cell, kind);
  }

  @Override
  protected String now(ValueType type) {
    return "getdate()";
  }

  /** Chunks mark their own rows of the ledger at once, which page locks would not allow. */
  @Override
  public String createTable(Design table) {
    return super.createTable(table) + " lock datarows";
  }

  /** Every column of a staging table takes NULL, which a bit cannot. */
  @Override
  public String columnSql(Design table, Column column) {
    return super.columnSql(
        table, isBit(column) && !column.notNull() ? column.as(type("tinyint")) : column);
  }

  private static boolean isBit(Column column) {
    return column.field().type().kind() == Kind.BOOLEAN;
  }

  @Override
  public Optional<String> createIndex(Design table, Index index) {
    return keyBytes(table, index) > types.indexBytes()
            || !nullableInUnique(table, index).isEmpty()
            || index.columns().stream().map(table::column).anyMatch(SybaseDdl::isBit)
        ? Optional.empty()
        : Optional.of(indexSql(table, index));
  }

  @Override
  public Reference feasible(Reference reference) {
    return new Reference(
        reference.name(), reference.key(), Reference.Action.NO_ACTION, Reference.Action.NO_ACTION);
  }
}
