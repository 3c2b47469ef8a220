package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.waybill.connectors.jdbc.Jdbc;
import java.io.Serializable;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a sequence stands.
 *
 * @param called whether {@code value} has been given out, or is the next to be
 */
public record Counter(long value, boolean called, boolean ascends) implements Serializable {
  // A standby cannot read an unlogged sequence.
  private static final String QUERY =
      """
      select c.oid, pg_sequence_last_value(c.oid) as value,
        has_sequence_privilege(c.oid, 'select') and has_schema_privilege(c.relnamespace, 'usage')
          as selectable
      from unnest(?::oid[]) wanted(oid) join pg_class c on c.oid = wanted.oid
      where has_sequence_privilege(wanted.oid, 'select, usage')
        and not (c.relpersistence = 'u' and pg_is_in_recovery())
      """;

  private record Reading(long oid, @Nullable Long value, boolean selectable) {}

  /** The counters that the role may read, by the sequence's OID. */
  static Map<Long, Counter> read(Connection connection, Map<Long, Sequence> sequences)
      throws SQLException {
    long[] oids = sequences.keySet().stream().mapToLong(Long::longValue).toArray();
    Jdbc.Reader<Reading> reader =
        row -> new Reading(row.getLong(1), row.getObject(2, Long.class), row.getBoolean(3));
    Map<Long, Counter> counters = new HashMap<>();
    List<String> uncalled = new ArrayList<>();
    for (Reading reading : Jdbc.list(connection, QUERY, reader, (Object) oids)) {
      Sequence sequence = requireNonNull(sequences.get(reading.oid));
      long value = Objects.requireNonNullElse(reading.value, sequence.start());
      counters.put(reading.oid, new Counter(value, reading.value != null, sequence.ascends()));
      // The function hides the value that RESTART WITH has set.
      if (reading.value == null && reading.selectable) {
        uncalled.add(
            "select %s::int8, last_value, is_called from %s"
                .formatted(reading.oid, quote(sequence.name())));
      }
    }
    counters.putAll(
        Union.query(
                connection,
                uncalled,
                row -> {
                  long oid = row.getLong(1);
                  boolean ascends = requireNonNull(sequences.get(oid)).ascends();
                  return Map.entry(oid, new Counter(row.getLong(2), row.getBoolean(3), ascends));
                })
            .stream()
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
    return counters;
  }

  BigInteger next(Sequence sequence) {
    return BigInteger.valueOf(value).add(BigInteger.valueOf(called ? sequence.increment() : 0));
  }

  /** For two sources' counters of one sequence. */
  Counter further(Counter other) {
    int order = ascends ? Long.compare(other.value, value) : Long.compare(value, other.value);
    return other.ascends != ascends || order < 0 || (order == 0 && called) ? this : other;
  }

  /** This or the other, whichever is further along. One that runs the other way never is. */
  Counter atLeast(Counter other, Sequence sequence) {
    if (further(other).equals(this)) {
      return this;
    }
    long bounded = Math.max(sequence.min(), Math.min(sequence.max(), other.value));
    return new Counter(bounded, other.called || bounded != other.value, ascends);
  }

  /** Moved by whole increments until its next value is past one within the sequence's bounds. */
  Counter past(long used, Sequence sequence) {
    if (ascends ? used < value : used > value) {
      return this;
    }
    BigInteger distance = BigInteger.valueOf(used).subtract(BigInteger.valueOf(value));
    long excess = distance.remainder(BigInteger.valueOf(sequence.increment())).longValueExact();
    return new Counter(used - excess, true, ascends);
  }
}
