package dev.waybill.connectors.mysql;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.Relation;
import dev.waybill.connectors.jdbc.Codec;
import dev.waybill.connectors.jdbc.Fetch;
import dev.waybill.connectors.jdbc.Reading;
import dev.waybill.connectors.rows.ValueType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Streams ranges of a key in the binary protocol, which alone sends a FLOAT with all its bits. */
record MysqlReading(MysqlDdl ddl, Endpoint endpoint) implements Reading {
  /** The others sort in one order and compare in another, or have an index of prefixes at best. */
  private static final Pattern ORDERED =
      Pattern.compile("\\w*int|decimal|(var)?(char|binary)|uuid|date|datetime");

  @Override
  public Hold hold(Opener opener, List<Relation> tables, int readers) throws SQLException {
    return new SharedSnapshot(ddl, endpoint, tables).take(opener, readers);
  }

  @Override
  public boolean splitsBy(ValueType type) {
    return ORDERED.matcher(Declaration.of(type).base()).matches();
  }

  @Override
  public Optional<String> skipping(long rows) {
    return Optional.of("limit 1 offset " + rows);
  }

  /** The driver's row limit makes MySQL send all rows all the same. */
  @Override
  public String firstRow(String query) {
    return query + " limit 1";
  }

  /** The server sends rows unasked, so to hold more than one would save no round trip. */
  @Override
  public void stream(PreparedStatement statement, int rows) throws SQLException {
    statement.setFetchSize(1);
  }

  @Override
  public Fetch fetch(List<Field> fields, List<Codec> codecs) {
    return new Fetch(
        Fetch.inOrder(fields, codecs).columns(),
        new BinaryRows(fields.stream().map(field -> field.type().kind()).toList()));
  }
}
