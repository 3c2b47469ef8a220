package dev.waybill.pipeline.engines.tsql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;

/** Text with bytes that are no characters. Each is kept as half a surrogate pair. */
public final class RawText {
  private static final String BAD_BYTE = "[\\x{DC80}-\\x{DCFF}]";

  private RawText() {}

  /** Every byte that is not ASCII is taken to be a bad one. */
  static String of(byte[] bytes) {
    StringBuilder text = new StringBuilder();
    for (byte each : bytes) {
      text.append((char) (each < 0 ? 0xDD00 + each : each));
    }
    return text.toString();
  }

  public static boolean isGarbled(String text) {
    return !decoded(text).equals(text);
  }

  /** What a decoder makes of it. */
  public static String decoded(String text) {
    return text.replaceAll(BAD_BYTE, "\uFFFD");
  }

  static byte[] bytes(String text) {
    if (!isGarbled(text)) {
      return text.getBytes(UTF_8);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    text.chars().forEach(bytes::write);
    return bytes.toByteArray();
  }
}
