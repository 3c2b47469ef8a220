package dev.waybill.connectors.values;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;

/** JSON as a value rather than a spelling. */
public final class Json {
  /** The normal form recurses, and must stay within a thread's stack. */
  private static final int DEEPEST = 1000;

  private static final JsonFactory PARSERS =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private Json() {}

  /**
   * The text with sorted keys, no spaces, and one spelling for each string and number. Empty for
   * what jsonb cannot hold whole: bad syntax, a repeated key, U+0000 or half a surrogate pair.
   */
  public static Optional<String> normalForm(String text) {
    try (JsonParser parser = PARSERS.createParser(text)) {
      if (parser.nextToken() == null) {
        return Optional.empty();
      }
      String normal = value(parser);
      return parser.nextToken() == null ? Optional.of(normal) : Optional.empty();
    } catch (IOException | NumberFormatException | ArithmeticException e) {
      return Optional.empty();
    }
  }

  static boolean isWellFormed(String text) {
    try (JsonParser parser = PARSERS.createParser(text)) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  private static String value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(parser);
      case START_ARRAY -> array(parser);
      case VALUE_STRING -> string(parser);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          new BigDecimal(parser.getText()).stripTrailingZeros().toString();
      default -> parser.getText();
    };
  }

  private static String object(JsonParser parser) throws IOException {
    Map<String, String> members = new TreeMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = string(parser);
      parser.nextToken();
      if (members.put(key, value(parser)) != null) {
        throw new JsonParseException(parser, "a repeated key");
      }
    }
    StringJoiner text = new StringJoiner(",", "{", "}");
    members.forEach((key, value) -> text.add(key + ":" + value));
    return text.toString();
  }

  private static String array(JsonParser parser) throws IOException {
    StringJoiner text = new StringJoiner(",", "[", "]");
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      text.add(value(parser));
    }
    return text.toString();
  }

  private static String string(JsonParser parser) throws IOException {
    String text = parser.getText();
    if (text.codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
      throw new JsonParseException(parser, "an escape that is not a character");
    }
    StringBuilder quoted = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    return quoted.append('"').toString();
  }
}
