package dev.waybill.connectors.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;

/** Cells that hold UTF-8, and where in each the text lies. */
public final class Texts {
  private Texts() {}

  public static boolean includes(Kind kind) {
    return switch (kind) {
      case TEXT, PADDED_TEXT, JSON, JSONB, NATIVE_TEXT -> true;
      default -> false;
    };
  }

  /** Where the text starts: past jsonb's version byte. */
  public static int start(Row row, int cell, Kind kind) {
    return row.offset(cell) + (kind == Kind.JSONB ? 1 : 0);
  }

  /** Where the text ends: before a fixed-width text's padding. */
  public static int end(Row row, int cell, Kind kind) {
    int end = row.offset(cell) + row.length(cell);
    if (kind == Kind.PADDED_TEXT) {
      while (end > row.offset(cell) && row.bytes()[end - 1] == ' ') {
        end--;
      }
    }
    return end;
  }

  public static String read(Row row, int cell, Kind kind) {
    int start = start(row, cell, kind);
    return new String(row.bytes(), start, end(row, cell, kind) - start, UTF_8);
  }

  static int characters(byte[] bytes, int start, int end) {
    int characters = 0;
    for (int at = start; at < end; at++) {
      if ((bytes[at] & 0xC0) != 0x80) {
        characters++;
      }
    }
    return characters;
  }
}
