package dev.waybill.connectors.compute;

import static dev.waybill.connectors.compute.CelTypes.INT;
import static dev.waybill.connectors.compute.CelTypes.STRING;

import dev.cel.common.types.CelType;
import dev.waybill.options.Refusal;
import dev.waybill.options.job.JobFile;
import dev.waybill.options.job.Nearest;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Letter case, trimming, lookups and masks. */
final class TextFunctions {
  static final String MASK = "mask";
  static final String LOOKUP = "lookup";
  private static final int MASK_CHARACTERS = 32;

  private TextFunctions() {}

  static void define(Library library, JobFile job) {
    List<CelType> text = List.of(STRING);
    List<CelType> texts = List.of(STRING, STRING);
    library.method("lower", STRING, text, values -> ((String) values[0]).toLowerCase(Locale.ROOT));
    library.method("upper", STRING, text, values -> ((String) values[0]).toUpperCase(Locale.ROOT));
    library.method("trimStart", STRING, text, values -> ((String) values[0]).stripLeading());
    library.method("trimEnd", STRING, text, values -> ((String) values[0]).stripTrailing());
    library.method(
        "trimStart", STRING, texts, values -> trimStart((String) values[0], (String) values[1]));
    library.method(
        "trimEnd", STRING, texts, values -> trimEnd((String) values[0], (String) values[1]));
    library.method(
        "trim",
        STRING,
        texts,
        values -> trimEnd(trimStart((String) values[0], (String) values[1]), (String) values[1]));
    for (CelType key : List.of(STRING, INT)) {
      for (List<CelType> parameters : List.of(List.of(STRING, key), List.of(STRING, key, STRING))) {
        library
            .function(LOOKUP, STRING, parameters, TextFunctions::lookup)
            .prepare(0, name -> table((String) name, job));
      }
    }
  }

  /** Apart from the rest, since only an expression that masks needs a key. */
  static void defineMasks(Library library, Masks masks) {
    library.method(
        MASK, STRING, List.of(STRING), values -> masks.text((String) values[0], MASK_CHARACTERS));
    library
        .method(
            MASK,
            STRING,
            List.of(STRING, INT),
            values -> masks.text((String) values[0], (Integer) values[1]))
        .prepare(1, length -> Library.within(length, 1, Masks.MOST_CHARACTERS));
    library.method(
        MASK, INT, List.of(INT), values -> masks.integer((Long) values[0], Masks.MOST_DIGITS));
    library
        .method(
            MASK,
            INT,
            List.of(INT, INT),
            values -> masks.integer((Long) values[0], (Integer) values[1]))
        .prepare(1, digits -> Library.within(digits, 1, Masks.MOST_DIGITS));
  }

  private static String trimStart(String text, String characters) {
    int start = 0;
    while (start < text.length() && characters.indexOf(text.codePointAt(start)) >= 0) {
      start = text.offsetByCodePoints(start, 1);
    }
    return text.substring(start);
  }

  private static String trimEnd(String text, String characters) {
    int end = text.length();
    while (end > 0 && characters.indexOf(text.codePointBefore(end)) >= 0) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(0, end);
  }

  private static Map<String, String> table(String name, JobFile job) {
    Map<String, String> table = job.lookups().get(name);
    if (table == null) {
      throw new Refusal(
          "There is no " + name + " under lookups." + Nearest.hint(name, job.lookups().keySet()));
    }
    return table;
  }

  private static Object lookup(Object[] values) {
    Object found = ((Map<?, ?>) values[0]).get(values[1].toString());
    if (found == null && values.length < 3) {
      throw new Uncomputable("the key is not listed, and there is no default");
    }
    return found == null ? values[2] : found;
  }
}
