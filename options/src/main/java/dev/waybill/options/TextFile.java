package dev.waybill.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A text file that the user names: UTF-8, or whatever its byte-order mark says. */
public final class TextFile {
  private static final int LARGEST_BYTES = 1 << 20;

  private TextFile() {}

  public static String read(Path file) {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setPath(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8;
      byte[] bytes = in.readNBytes(LARGEST_BYTES + 1);
      if (bytes.length > LARGEST_BYTES) {
        throw new Refusal(file + " is larger than 1 MB. Check that it is the file you meant.");
      }
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new Refusal(file + " is not UTF-8 text. Save it as UTF-8.");
    } catch (IOException e) {
      throw new Refusal("Cannot read " + file + ". Check its path and permissions.");
    }
  }
}
