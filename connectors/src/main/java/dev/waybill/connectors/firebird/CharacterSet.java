package dev.waybill.connectors.firebird;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Misfit;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.Cells;
import dev.waybill.connectors.values.Texts;
import dev.waybill.options.Refusal;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.firebirdsql.encodings.EncodingDefinition;
import org.firebirdsql.encodings.EncodingFactory;

/**
 * How a column stores its text. Waybill moves the stored bytes and converts them itself: the server
 * cannot convert NONE at all, nor a VARCHAR of over 8,191 characters.
 *
 * @param width the bytes that are set aside for a character
 */
record CharacterSet(String name, Charset encoding, int width) {
  static final String OCTETS = "octets";
  static final String UTF8 = "utf8";

  /** Empty for one that Java lacks. */
  static Optional<CharacterSet> named(String name, Charset unlabelled) {
    if (name.equals("none") || name.equals(OCTETS)) {
      return Optional.of(new CharacterSet(name, unlabelled, 1));
    }
    return definition(name)
        .map(found -> new CharacterSet(name, found.getJavaCharset(), found.getMaxBytesPerChar()));
  }

  private static Optional<EncodingDefinition> definition(String name) {
    return Optional.ofNullable(
            EncodingFactory.getPlatformDefault().getEncodingDefinitionByFirebirdName(name))
        .filter(found -> found.getJavaCharset() != null);
  }

  /** By Firebird's name or by Java's. */
  static Charset encodingNamed(String name) {
    try {
      Charset found =
          name.equalsIgnoreCase("none")
              ? UTF_8
              : definition(name)
                  .map(EncodingDefinition::getJavaCharset)
                  .orElseGet(() -> Charset.forName(name));
      if (found.canEncode() && Arrays.equals("a ".getBytes(found), "a ".getBytes(US_ASCII))) {
        return found;
      }
    } catch (IllegalArgumentException unknown) {
      // Refused below.
    }
    throw new Refusal(
        "Firebird text cannot be in the encoding '"
            + name
            + "'. Name one such as encoding=WIN1252 or encoding=ISO-8859-2.");
  }

  boolean isUtf8() {
    return encoding.equals(UTF_8);
  }

  /** Adds the first {@code length} stored bytes as a cell. */
  void decode(byte[] stored, int length, Kind kind, RowBuffer out) {
    if (isUtf8() || Texts.isAscii(stored, 0, length)) {
      Cells.addParsed(stored, 0, length, kind, out);
      return;
    }
    try {
      Cells.addText(
          encoding.newDecoder().decode(ByteBuffer.wrap(stored, 0, length)).toString(), kind, out);
    } catch (CharacterCodingException e) {
      out.addMisfit(Misfit.UNDECODABLE, "\\x" + HexFormat.of().formatHex(stored, 0, length));
    }
  }

  byte[] encode(byte[] utf8) throws SQLException {
    if (isUtf8() || Texts.isAscii(utf8, 0, utf8.length)) {
      return utf8;
    }
    try {
      ByteBuffer stored = encoding.newEncoder().encode(CharBuffer.wrap(new String(utf8, UTF_8)));
      byte[] bytes = new byte[stored.remaining()];
      stored.get(bytes);
      return bytes;
    } catch (CharacterCodingException e) {
      throw new SQLDataException("a value has a character outside " + encoding, "22018", e);
    }
  }
}
