package dev.waybill.api;

import java.util.List;

/**
 * The columns of the rows that a transformer gives, which begin as those that it gets. Names may be
 * in any letter case, where that leaves no doubt.
 *
 * <p>A column's class is one of String, Long, BigDecimal, Double, Boolean, byte[], LocalDate,
 * LocalDateTime and Instant. Values of all other types are Strings.
 */
public interface Columns {
  List<String> names();

  Class<?> type(String name);

  /** Adds a column at the end. It is NULL until it is set. */
  void add(String name, Class<?> type);

  /** Leaves a column out of the result. It can still be read. */
  void remove(String name);

  /**
   * Gives a column another class, or lifts the limits of its type, such as a length. It is read as
   * it was until it is set, and must be set if the class differs.
   */
  void retype(String name, Class<?> type);
}
