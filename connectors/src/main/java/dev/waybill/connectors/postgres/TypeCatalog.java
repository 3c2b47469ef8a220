package dev.waybill.connectors.postgres;

import static dev.waybill.connectors.rows.ValueType.UNLIMITED;

import dev.waybill.connectors.postgres.CatalogType.Attribute;
import dev.waybill.connectors.postgres.CatalogType.Category;
import dev.waybill.connectors.postgres.CatalogType.Use;
import dev.waybill.connectors.rows.Gap;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Gaps;
import dev.waybill.connectors.values.Times;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * One database's types. Those that columns use are read at once and any other on first use, so the
 * connection must stay in its transaction. For one thread.
 */
public final class TypeCatalog {
  private static final Gap PAST_24_HOURS = new Gaps.Outside(0, Times.MICROS_PER_DAY);
  private static final long OID = 26;

  private final Connection connection;
  private final Map<Use, CatalogType> entries = new HashMap<>();
  private final Map<Use, ValueType> resolved = new HashMap<>();

  private TypeCatalog(Connection connection) {
    this.connection = connection;
  }

  /** The connection's transaction must have the {@link SessionSettings}. */
  public static TypeCatalog read(Connection connection) throws SQLException {
    TypeCatalog catalog = new TypeCatalog(connection);
    for (CatalogType type : CatalogType.inUse(connection)) {
      catalog.entries.put(type.use(), type);
    }
    return catalog;
  }

  public ValueType typeOf(long typeOid, int typeModifier) throws SQLException {
    ValueType type = typeOf(new Use(typeOid, typeModifier));
    return switch (type.kind()) {
      case TIME -> type.without(PAST_24_HOURS);
      case TEXT, PADDED_TEXT, JSON, JSONB, NATIVE, NATIVE_TEXT -> type.without(Gaps.Plain.NUL);
      default -> type;
    };
  }

  /** Whether the type is oid or a domain over it, whose values may name large objects. */
  public boolean refersToLargeObject(long typeOid) throws SQLException {
    if (typeOid < CatalogType.FIRST_UNSTABLE_OID) {
      return typeOid == OID;
    }
    CatalogType type = entry(new Use(typeOid, -1));
    return type.category() == Category.DOMAIN && refersToLargeObject(type.inner().oid());
  }

  private ValueType typeOf(Use use) throws SQLException {
    ValueType type = resolved.get(use);
    if (type == null) {
      type = resolve(entry(use));
      resolved.put(use, type);
    }
    return type;
  }

  private CatalogType entry(Use use) throws SQLException {
    CatalogType type = entries.get(use);
    if (type == null) {
      type = CatalogType.read(connection, use);
      entries.put(use, type);
    }
    return type;
  }

  private ValueType resolve(CatalogType type) throws SQLException {
    return switch (type.category()) {
      case DOMAIN -> domain(type);
      case ARRAY -> array(type);
      case COMPOSITE -> composite(type);
      case ENUM -> text(type, "enum").without(new Gaps.NoneOf(type.labels(connection)));
      case BASE -> type.isBuiltIn() ? BuiltInTypes.of(type) : added(type);
      case RANGE -> type.isBuiltIn() ? BuiltInTypes.of(type) : range(type, "range of ");
      case MULTIRANGE -> type.isBuiltIn() ? BuiltInTypes.of(type) : range(type, "multirange of ");
    };
  }

  private ValueType domain(CatalogType type) throws SQLException {
    ValueType base = typeOf(type.inner());
    return new ValueType(
        base.kind(),
        base.precision(),
        base.scale(),
        type.spelling(),
        base.shape(),
        base.encoder(),
        base.gaps(),
        base.traits());
  }

  /** An array's binary form holds its element type's OID. */
  private ValueType array(CatalogType type) throws SQLException {
    ValueType element = typeOf(type.inner());
    String shape = element.shape() + "[]";
    if (element.shape().endsWith("[]")) {
      shape = "array of " + element.shape();
    }
    boolean portable = entry(type.inner()).isBuiltIn() && element.kind() != Kind.NATIVE_TEXT;
    return portable ? inBinary(type, shape) : inText(type, shape);
  }

  private ValueType range(CatalogType type, String prefix) throws SQLException {
    ValueType inner = typeOf(type.inner());
    // The brackets tell a range of arrays from an array of ranges.
    String shape = prefix + "<" + inner.shape() + ">";
    return inner.kind() == Kind.NATIVE_TEXT ? inText(type, shape) : inBinary(type, shape);
  }

  private ValueType composite(CatalogType type) throws SQLException {
    StringJoiner shape = new StringJoiner(", ", "row(", ")");
    for (Attribute attribute : type.attributes(connection)) {
      shape.add(Sql.quote(attribute.name()) + " " + typeOf(attribute.use()).shape());
    }
    return inText(type, shape.toString());
  }

  /** A base type from outside the server, whose binary form only a version can vouch for. */
  private static ValueType added(CatalogType type) {
    int open = type.use().modifier() < 0 ? -1 : type.spelling().lastIndexOf('(');
    String modifier = open < 0 ? "" : type.spelling().substring(open);
    String shape = type.name() + "{" + Objects.toString(type.version(), "") + "}" + modifier;
    if (type.version() == null) {
      return inText(type, shape);
    }
    return type.name().equals("citext") ? text(type, shape) : inBinary(type, shape);
  }

  private static ValueType text(CatalogType type, String shape) {
    return new ValueType(Kind.TEXT, UNLIMITED, 0, type.spelling(), shape, "");
  }

  private static ValueType inBinary(CatalogType type, String shape) {
    return type.encoder().isEmpty()
        ? inText(type, shape)
        : new ValueType(Kind.NATIVE, UNLIMITED, 0, type.spelling(), shape, type.encoder());
  }

  private static ValueType inText(CatalogType type, String shape) {
    return new ValueType(Kind.NATIVE_TEXT, UNLIMITED, 0, type.spelling(), shape, "");
  }
}
