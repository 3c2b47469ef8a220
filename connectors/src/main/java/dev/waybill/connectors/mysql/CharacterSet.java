package dev.waybill.connectors.mysql;

import static java.util.Map.entry;

import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Gaps;
import java.util.Map;

/** One of the server's character sets. */
record CharacterSet(String name) {
  /** Java's names. The server itself refuses what the remaining sets lack. */
  private static final Map<String, String> SINGLE_BYTE =
      Map.ofEntries(
          entry("ascii", "US-ASCII"),
          entry("latin2", "ISO-8859-2"),
          entry("latin5", "ISO-8859-9"),
          entry("latin7", "ISO-8859-13"),
          entry("cp1250", "windows-1250"),
          entry("cp1251", "windows-1251"),
          entry("cp1257", "windows-1257"),
          entry("cp850", "IBM850"),
          entry("cp852", "IBM852"),
          entry("koi8r", "KOI8-R"),
          entry("koi8u", "KOI8-U"));

  /** Whether all that it can store has a character in Unicode. */
  boolean alwaysConverts() {
    return name.startsWith("utf") || name.equals("ucs2") || name.equals("latin1");
  }

  /** The most bytes that a character takes. */
  int width() {
    return switch (name) {
      case "utf8mb4", "utf16", "utf16le", "utf32", "gb18030" -> 4;
      case "utf8", "utf8mb3", "ujis", "eucjpms" -> 3;
      case "ucs2", "big5", "cp932", "sjis", "gbk", "gb2312", "euckr" -> 2;
      default -> 1;
    };
  }

  /** The type without the text that has a character outside this set. */
  ValueType limit(ValueType type) {
    return switch (name) {
      case "latin1" -> type.without(MysqlGaps.Plain.OUTSIDE_LATIN1);
      case "utf8", "utf8mb3", "ucs2" -> type.without(MysqlGaps.Plain.OUTSIDE_BASIC_PLANE);
      default ->
          SINGLE_BYTE.containsKey(name)
              ? type.without(new Gaps.OutsideCharset(SINGLE_BYTE.get(name)))
              : type;
    };
  }

  /** The type without the text that takes more than so many bytes in this set, as well. */
  ValueType limit(ValueType type, long bytes) {
    if (name.startsWith("utf8")) {
      return limit(type).without(new Gaps.LongerThan(bytes));
    }
    return width() == 1
        ? limit(type).without(new Gaps.LongerThan(bytes, "ISO-8859-1"))
        : limit(type);
  }
}
