package dev.waybill.options.job;

import dev.waybill.options.Address;
import dev.waybill.options.ByteSize;
import dev.waybill.options.Checks;
import dev.waybill.options.Job;
import dev.waybill.options.Refusal;
import dev.waybill.options.TableFilter;
import dev.waybill.options.TypeOverride;
import dev.waybill.options.ValueRule;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;

/** What a piece of text must spell, as far as that can be checked with no database. */
enum Notation {
  TEXT,
  ADDRESS,
  /** A name from {@code stores}, or an address. */
  STORE,
  SIZE,
  CHUNK_SIZE,
  PATTERN,
  RULE,
  CHECK,
  TYPE;

  boolean takesAddress() {
    return this == ADDRESS || this == STORE;
  }

  /**
   * Refuses text that the flag of the same meaning would refuse. The refusal shows it only if it is
   * one word, typed as it is: a variable or a longer text may hold a password.
   */
  void check(String text, String typed, Set<String> stores) {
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
        case CHUNK_SIZE -> Job.checkChunkBytes(ByteSize.parse(text));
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
      String problem =
          refusal
              .problems()
              .get(0)
              .replaceFirst("^--\\w+ (?=')", "")
              .replaceFirst("^--rule", "The rule")
              .replaceFirst("^--chunk-size", "chunkSize");
      throw new Refusal(
          text.equals(typed) && Nearest.isName(text)
              ? problem
              : problem
                  .replace("'" + text + "'", "This value")
                  .replace("named " + text + ".", "of this name."));
    }
  }
}
