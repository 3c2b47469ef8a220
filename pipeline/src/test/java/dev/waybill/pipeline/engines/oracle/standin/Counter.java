package dev.waybill.pipeline.engines.oracle.standin;

import java.math.BigDecimal;

/** A sequence. The dictionary shows only the end of what it has cached. */
final class Counter {
  private static final BigDecimal MOST = new BigDecimal("9".repeat(28));

  final long id;
  BigDecimal step = BigDecimal.ONE;
  BigDecimal least = BigDecimal.ONE;
  BigDecimal most = MOST;
  BigDecimal lastNumber = BigDecimal.ONE;
  int cache = 20;
  boolean cycles;
  private BigDecimal next = BigDecimal.ONE;

  Counter(long id) {
    this.id = id;
  }

  Counter configure(Tokens sql) {
    while (!sql.peek().isEmpty() && !sql.peek().equals(")")) {
      switch (sql.oneOf("START WITH", "INCREMENT BY", "MINVALUE", "MAXVALUE", "CYCLE", "NOCACHE")) {
        case "START WITH" -> lastNumber = next = sql.number();
        case "INCREMENT BY" -> step = sql.number();
        case "MINVALUE" -> least = sql.number();
        case "MAXVALUE" -> most = sql.number();
        case "CYCLE" -> cycles = true;
        default -> cache = 0;
      }
    }
    Ora.unless(
        next.compareTo(least) >= 0 && next.compareTo(most) <= 0,
        4008,
        "START WITH must be between MINVALUE and MAXVALUE");
    return this;
  }

  BigDecimal take() {
    BigDecimal value = next;
    if (value.compareTo(lastNumber) == 0) {
      lastNumber = value.add(step.multiply(BigDecimal.valueOf(Math.max(cache, 1))));
    }
    next = value.add(step);
    return value;
  }
}
