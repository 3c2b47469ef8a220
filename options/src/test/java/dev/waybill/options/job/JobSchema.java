package dev.waybill.options.job;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The JSON Schema of a job file. It requires no key, since another file may give it. */
final class JobSchema {
  private static final String VARIABLE = "\\$\\{.+\\}";

  private final ObjectMapper json = new ObjectMapper();
  private final ObjectNode definitions = json.createObjectNode();

  String text() throws IOException {
    ObjectNode schema =
        json.createObjectNode()
            .put("$schema", "http://json-schema.org/draft-07/schema#")
            .put("title", "Waybill job");
    schema.setAll(entry(JobFile.class));
    schema.putObject("patternProperties").putObject(Key.FOREIGN.pattern());
    schema.set("definitions", definitions);
    Separators separators =
        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER);
    return json.writer(
                new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(new DefaultIndenter("  ", "\n")))
            .writeValueAsString(schema)
        + "\n";
  }

  private ObjectNode entry(Class<?> type) {
    ObjectNode schema =
        type.isAnnotationPresent(Shorthand.class)
            ? typed("object", "string", "null")
            : typed("object", "null");
    ObjectNode properties = schema.put("additionalProperties", false).putObject("properties");
    for (Key key : Key.allOf(type)) {
      ObjectNode value = of(key.type());
      ObjectNode property = properties.putObject(key.name()).put("description", key.help());
      if (value.has("$ref")) {
        // Draft 7 ignores whatever stands beside a reference.
        property.putArray("allOf").add(value);
      } else {
        property.setAll(value);
      }
    }
    return schema;
  }

  private ObjectNode of(Type type) {
    Class<?> raw = Key.raw(type);
    ObjectNode schema = json.createObjectNode();
    if (raw == Map.class) {
      return typed("object", "null").set("additionalProperties", of(Key.element(type)));
    }
    if (raw == List.class) {
      ObjectNode item = of(Key.element(type));
      schema
          .putArray("anyOf")
          .add(json.createObjectNode().put("type", "array").set("items", item))
          .add(item);
      return schema;
    }
    if (Key.isEntry(raw)) {
      definitions.set(raw.getSimpleName(), entry(raw));
      return schema.put("$ref", "#/definitions/" + raw.getSimpleName());
    }
    if (raw.isEnum()) {
      ArrayNode either = schema.putArray("anyOf");
      Key.choices(raw).forEach(either.addObject().putArray("enum")::add);
      either.add(
          typed("string", "null").put("pattern", anyCase(String.join("|", Key.choices(raw)))));
      return schema;
    }
    if (raw == Boolean.class) {
      return typed("boolean", "string", "null")
          .put("pattern", anyCase(Scalars.TRUE + "|" + Scalars.FALSE));
    }
    if (Number.class.isAssignableFrom(raw)) {
      boolean whole = raw != BigDecimal.class;
      return typed(whole ? "integer" : "number", "string", "null")
          .put("minimum", 0)
          .put("pattern", (whole ? "^[0-9]+$|" : "^[0-9.]+$|") + VARIABLE);
    }
    return typed("string", "number", "boolean", "null");
  }

  /** The schema's patterns take no flags. */
  private static String anyCase(String words) {
    return "^("
        + Pattern.compile("[a-z]")
            .matcher(words)
            .replaceAll(letter -> "[$0" + letter.group().toUpperCase(Locale.ROOT) + "]")
        + ")$|"
        + VARIABLE;
  }

  private ObjectNode typed(String... types) {
    return json.createObjectNode().set("type", json.valueToTree(types));
  }
}
