package dev.waybill.connectors.design;

import static java.util.stream.Collectors.joining;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.waybill.connectors.TableName;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Names for new indexes and keys: the source's, unless it is taken, too long or made up by its
 * engine.
 */
final class Labels {
  private static final Pattern MADE_UP =
      Pattern.compile("(?i)primary|\\d+|(sys_|sqlite_|integ_|rdb\\$|pk__|uq__|fk__).*");

  private final Naming source;
  private final Naming target;
  private final Set<String> taken = new HashSet<>();

  Labels(Naming source, Naming target, Stream<String> names) {
    this.source = source;
    this.target = target;
    names.forEach(this::claim);
  }

  String choose(String original, TableName table, List<String> columns, String suffix) {
    String own = target.spell(original, source);
    if (!MADE_UP.matcher(original).matches() && target.fits(own) && claim(own)) {
      return own;
    }
    String stem = Stream.concat(Stream.of(table.name()), columns.stream()).collect(joining("_"));
    for (int attempt = 0; ; attempt++) {
      String hash =
          HexFormat.of().toHexDigits(Hashing.komihash5_0().hashCharsToInt(table + stem + attempt));
      String name =
          target.fold(
              attempt == 0
                  ? stem + "_" + suffix
                  : target.shortened(stem, "_" + hash + "_" + suffix));
      if (target.fits(name) && claim(name)) {
        return name;
      }
    }
  }

  boolean claim(String name) {
    return taken.add(name.toLowerCase(Locale.ROOT));
  }
}
