package dev.waybill.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a database is and how to log in. Its text form holds no secret.
 *
 * @param hosts {@code host[:port]}, or several with commas between
 * @param settings the driver's settings, from the URL's query
 * @param secrets those settings that are passwords, the login's own among them
 */
public record Address(
    String scheme,
    @Nullable String user,
    String hosts,
    String database,
    Map<String, String> settings,
    Map<String, Secret> secrets)
    implements Serializable {
  private static final String PASSWORD = "password";
  private static final String HOST = "(?:\\[[0-9a-f:.]+]|[\\w.-]+)(?::\\d{1,5})?";

  // java.net.URI refuses passwords as people type them, with @, / or # unescaped.
  private static final Pattern URL =
      Pattern.compile(
          "(?:jdbc:)?(?<scheme>[a-z][a-z0-9]*)://"
              + "(?:(?<user>[^:/?]*)(?::(?!\\d+/[^@?]*\\?)(?<password>.*))?@)?"
              + ("(?<hosts>" + HOST + "(?:," + HOST + ")*)")
              + "(?:/(?<database>[^?]*))?(?:\\?(?<query>.*))?",
          Pattern.CASE_INSENSITIVE);

  /** Parses a URL. A refusal calls it by its role and never quotes it: it may hold a password. */
  public static Address parse(String role, String url) {
    Matcher parts = URL.matcher(url.strip());
    if (!parts.matches()) {
      throw new Refusal(
          "The "
              + role
              + " is not a database address. Write postgresql://user@host:5432/database.");
    }
    Map<String, String> settings = new HashMap<>();
    Map<String, Secret> secrets = new HashMap<>();
    if (parts.group(PASSWORD) != null) {
      secrets.put(PASSWORD, Secret.of(decode(role, parts.group(PASSWORD))));
    }
    if (parts.group("query") != null) {
      for (String setting : parts.group("query").split("&", -1)) {
        String[] pair = setting.split("=", 2);
        if (!pair[0].matches("[\\w.-]*")) {
          throw new Refusal(
              "The " + role + " address has a stray ? sign. In a password, write it as %3F.");
        }
        String value = pair.length == 2 ? decode(role, pair[1]) : "";
        if (pair[0].toLowerCase(Locale.ROOT).contains(PASSWORD)) {
          secrets.put(pair[0], Secret.of(value));
        } else if (!setting.isEmpty()) {
          settings.put(pair[0], value);
        }
      }
    }
    String user = settings.remove("user");
    if (parts.group("user") != null && !parts.group("user").isEmpty()) {
      user = decode(role, parts.group("user"));
    }
    String database = parts.group("database");
    if (database == null || database.isEmpty()) {
      throw new Refusal("The " + role + " address names no database. End it with /DATABASE.");
    }
    return new Address(
        parts.group("scheme").toLowerCase(Locale.ROOT),
        user,
        parts.group("hosts"),
        decode(role, database),
        Map.copyOf(settings),
        Map.copyOf(secrets));
  }

  private static String decode(String role, String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw new Refusal("The " + role + " address has a stray % sign. Write it as %25.");
    }
  }

  /** This address with a password, unless it has one already. */
  public Address orPassword(@Nullable String password) {
    if (password == null || secrets.containsKey(PASSWORD)) {
      return this;
    }
    Map<String, Secret> all = new HashMap<>(secrets);
    all.put(PASSWORD, Secret.of(password));
    return new Address(scheme, user, hosts, database, settings, Map.copyOf(all));
  }

  @Override
  public String toString() {
    return scheme + "://" + (user == null ? "" : user + "@") + hosts + "/" + database;
  }
}
