package dev.waybill.options.job;

import dev.waybill.options.Address;
import java.math.BigDecimal;
import dev.waybill.options.ByteSize;
import dev.waybill.options.Checks;
import java.util.List;
import dev.waybill.options.Refusal;
import java.util.Set;
import dev.waybill.options.TableFilter;
import dev.waybill.options.TypeOverride;
import dev.waybill.options.ValueRule;
/** What a piece of text must spell, as far as that can be checked with no database. */
enum Notation {
  TEXT,
  ADDRESS,
  /** A name from {@code stores}, or an address. */
  STORE,
  SIZE,
  PATTERN,
  RULE,
  CHECK,
  TYPE;

  boolean takesAddress() {
    return this == ADDRESS || this == STORE;
  }

  /** Refuses text that the flag of the same meaning would refuse. */
  void check(String text, Set<String> stores) {
    try {
      switch (this) {
        case TEXT -> {}
        case ADDRESS -> Address.parse("url", text);
        case STORE -> {
          if (!stores.contains(text)) {
            Store.unnamed(text, "store", stores);
          }
        }
        case SIZE -> ByteSize.parse(text);
        case PATTERN -> TableFilter.of(List.of(text), List.of());
        case RULE -> ValueRule.parse(text);
        case CHECK -> Checks.parse(List.of(text), List.of(), "", BigDecimal.ZERO);
        case TYPE -> {
          if (!TypeOverride.isType(text)) {
            throw new Refusal("'" + text + "' is not one type, such as numeric(12,2).");
          }
        }
      }
    } catch (Refusal refusal) {
      throw new Refusal(refusal.problems().get(0).replaceFirst("^--\\w+ ", ""));
    }
  }
}
