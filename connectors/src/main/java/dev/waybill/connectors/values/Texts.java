package dev.waybill.connectors.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;

/** Cells that hold UTF-8, and where in each the text lies. */
public final class Texts {
  private static final byte JSONB_VERSION = 1;
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = LOW_BITS << 7;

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

  /** Appends UTF-8 as any of the kinds that hold it. */
  public static void append(byte[] text, int from, int to, Kind kind, RowBuffer out) {
    if (kind == Kind.JSONB) {
      out.beginCell(1 + to - from).put(JSONB_VERSION).put(text, from, to - from);
    } else {
      out.addCell(text, from, to - from);
    }
  }

  static boolean hasNul(Row row, int cell) {
    byte[] bytes = row.bytes();
    int at = row.offset(cell);
    int end = at + row.length(cell);
    long zeros = 0;
    for (; end - at >= Long.BYTES; at += Long.BYTES) {
      long word = (long) WORD.get(bytes, at);
      zeros |= (word - LOW_BITS) & ~word;
    }
    while (at < end && bytes[at] != 0) {
      at++;
    }
    return at < end || (zeros & HIGH_BITS) != 0;
  }

  public static boolean isAscii(byte[] bytes, int from, int to) {
    long all = 0;
    int at = from;
    for (; to - at >= Long.BYTES; at += Long.BYTES) {
      all |= (long) WORD.get(bytes, at);
    }
    for (; at < to; at++) {
      all |= bytes[at];
    }
    return (all & HIGH_BITS) == 0;
  }

  static boolean has(char ascii, byte[] bytes) {
    for (byte each : bytes) {
      if (each == ascii) {
        return true;
      }
    }
    return false;
  }

  public static boolean isUtf8(byte[] bytes, int from, int to) {
    try {
      return isAscii(bytes, from, to)
          || UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from)).hasRemaining();
    } catch (CharacterCodingException e) {
      return false;
    }
  }

  public static int characters(byte[] bytes, int start, int end) {
    int characters = 0;
    for (int at = start; at < end; at++) {
      if ((bytes[at] & 0xC0) != 0x80) {
        characters++;
      }
    }
    return characters;
  }
}
