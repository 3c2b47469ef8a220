package dev.waybill.connectors.sqlserver;

import static java.util.stream.Collectors.joining;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.check.ForeignKey;
import dev.waybill.connectors.design.Default;
import dev.waybill.connectors.design.Design;
import dev.waybill.connectors.design.Design.Index;
import dev.waybill.connectors.design.Design.Reference;
import dev.waybill.connectors.design.Naming;
import dev.waybill.connectors.design.Sequence;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.tsql.Tsql;
import dev.waybill.connectors.tsql.TsqlDdl;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** SQL Server's names and definitions. */
final class SqlServerDdl extends TsqlDdl {
  private static final Naming NAMING =
      new Naming("sqlserver", "dbo", true, Naming.Case.IGNORED, 128);

  /**
   * Twice what an entry may have, since text gets two units for a character and seldom needs them.
   */
  private static final int WIDEST_INDEX = 2 * 1700;

  private final SqlServerTypes types;

  SqlServerDdl(SqlServerTypes types) {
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
    return SqlServerTypes.declare(source, indexed);
  }

  @Override
  protected String literal(String text) {
    return "N" + Tsql.literal(text);
  }

  @Override
  protected String timeText(Row row, int cell, Kind kind) {
    return SqlServerCodecs.timeText(row, cell, kind);
  }

  @Override
  protected String now(ValueType type) {
    return type.kind() == Kind.INSTANT ? "sysdatetimeoffset()" : "sysdatetime()";
  }

  @Override
  public Optional<String> defaultSql(Default value, ValueType type) {
    return value instanceof Default.Next next
        ? Optional.of("next value for " + quote(next.sequence()))
        : super.defaultSql(value, type);
  }

  @Override
  public Optional<String> createSchema(String schema) {
    return Optional.of("create schema " + quote(schema));
  }

  @Override
  public Optional<String> createSequence(Sequence sequence) {
    return Optional.of(
        "create sequence %s as bigint start with %d increment by %d minvalue %d maxvalue %d %s"
            .formatted(
                quote(sequence.name()),
                Math.max(sequence.least(), Math.min(sequence.most(), sequence.next())),
                sequence.step(),
                sequence.least(),
                sequence.most(),
                sequence.cycles() ? "cycle" : "no cycle"));
  }

  @Override
  public Optional<String> createIndex(Design table, Index index) {
    long widest = index.role() == Index.Role.PLAIN ? WIDEST_INDEX : Integer.MAX_VALUE - 1;
    if (keyBytes(table, index) > widest) {
      return Optional.empty();
    }
    String filter =
        nullableInUnique(table, index).stream()
            .map(column -> quote(column) + " is not null")
            .collect(joining(" and "));
    return Optional.of(indexSql(table, index) + (filter.isEmpty() ? "" : " where " + filter));
  }

  /** The server refuses actions that could reach a table by two paths, or come back to one. */
  @Override
  public Reference feasible(Reference reference, List<Reference> others) {
    if (!acts(reference)) {
      return reference;
    }
    List<ForeignKey> paths =
        others.stream().filter(SqlServerDdl::acts).map(Reference::key).toList();
    Set<TableName> origins =
        reach(Set.of(reference.key().parent()), paths, ForeignKey::table, ForeignKey::parent);
    return Collections.disjoint(
            reach(origins, paths, ForeignKey::parent, ForeignKey::table),
            reach(Set.of(reference.key().table()), paths, ForeignKey::parent, ForeignKey::table))
        ? reference
        : new Reference(
            reference.name(),
            reference.key(),
            Reference.Action.NO_ACTION,
            Reference.Action.NO_ACTION);
  }

  private static boolean acts(Reference reference) {
    return reference.onDelete() != Reference.Action.NO_ACTION
        || reference.onUpdate() != Reference.Action.NO_ACTION;
  }

  private static Set<TableName> reach(
      Set<TableName> start,
      List<ForeignKey> paths,
      Function<ForeignKey, TableName> from,
      Function<ForeignKey, TableName> to) {
    Set<TableName> reached = new HashSet<>(start);
    boolean grown = true;
    while (grown) {
      grown =
          reached.addAll(
              paths.stream().filter(path -> reached.contains(from.apply(path))).map(to).toList());
    }
    return reached;
  }
}
