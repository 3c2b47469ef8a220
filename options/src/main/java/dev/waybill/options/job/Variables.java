package dev.waybill.options.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.options.Refusal;
import dev.waybill.options.TextFile;
import dev.waybill.options.UserPath;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in {@code ${NAME}}, {@code ${NAME:-default}} and {@code ${file:PATH}} within one value. */
final class Variables {
  private static final int MOST_CHARACTERS = 8_000_000;
  private static final Pattern REFERENCE =
      Pattern.compile(
          "\\$\\$\\{|\\$\\{(?:file:(?!-)(?<file>[^{}]++)}|(?<name>[A-Za-z_]\\w*+)(?::-(?<default>(?:[^$}]++|\\$(?!\\{))*+))?})?");

  /**
   * The start of an address, up to a point within its password. Other jdbc: URLs are not decoded.
   */
  private static final Pattern BEFORE_PASSWORD =
      Pattern.compile(
          "(?is)\\s*(?:jdbc:(?=postgres|mysql|mariadb))?\\w+://(?:.*[?&][\\w.]*(?:password|pwd|secret|token)\\w*=[^&]*|(?<login>[^:/?]*:[^/?]*))");

  private final Map<String, String> environment;
  private long characters;

  Variables(Map<String, String> environment) {
    this.environment = environment;
  }

  String fill(Tree.Scalar scalar, Notation notation) {
    String typed = scalar.text();
    Matcher reference = REFERENCE.matcher(typed);
    StringBuilder filled = new StringBuilder();
    List<String> problems = new ArrayList<>();
    while (reference.find()) {
      reference.appendReplacement(filled, "");
      try {
        String value = value(reference, scalar.place());
        characters += value.length();
        if (characters > MOST_CHARACTERS) {
          throw new Refusal(
              "The variables add up to more than 8 million characters. Check the files that they name.");
        }
        boolean password =
            notation.takesAddress() && isPassword(filled, typed.substring(reference.end()));
        filled.append(password ? URLEncoder.encode(value, UTF_8).replace("+", "%20") : value);
      } catch (Refusal refusal) {
        problems.addAll(refusal.problems());
      }
    }
    Refusal.ifAny(problems);
    return reference.appendTail(filled).toString();
  }

  private static boolean isPassword(CharSequence before, String after) {
    Matcher start = BEFORE_PASSWORD.matcher(before);
    return start.matches()
        && (start.group("login") == null || after.split("\\?", 2)[0].contains("@"));
  }

  private String value(Matcher reference, Place place) {
    if (reference.group().equals("$${")) {
      return "${";
    }
    if (reference.group("file") != null) {
      String text = TextFile.read(UserPath.from(place.folder(), reference.group("file").strip()));
      return text.replaceFirst("(?<![\r\n])[\r\n]++\\z", "");
    }
    String name = reference.group("name");
    if (name == null) {
      throw new Refusal(
          "Write a variable as ${NAME}, ${NAME:-default} or ${file:PATH}, and a plain ${ as $${.");
    }
    String value = environment.get(name);
    if (reference.group("default") != null && (value == null || value.isEmpty())) {
      return reference.group("default");
    }
    if (value == null) {
      throw new Refusal(
          "The environment variable "
              + name
              + " is not set. Set it, or write $${ for a plain ${."
              + Nearest.closeHint(name, environment.keySet()));
    }
    return value;
  }
}
