package dev.waybill.connectors.csv;

import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.TreeMap;

/** A short text that changes whenever a file is written, replaced or removed. */
final class Stamp {
  static final String ABSENT = "absent";

  private Stamp() {}

  static String of(Path file) {
    // A file key holds the device's number, which differs between machines that share a folder.
    String attributes =
        file.getFileSystem().supportedFileAttributeViews().contains("unix")
            ? "unix:size,lastModifiedTime,ctime,ino"
            : "size,lastModifiedTime,fileKey";
    try {
      return hash(new TreeMap<>(Files.readAttributes(file, attributes)).toString());
    } catch (NoSuchFileException e) {
      return ABSENT;
    } catch (IOException e) {
      throw Disk.failure("read " + file, e);
    }
  }

  /** Sixteen hex digits, fit for a file's name. */
  static String hash(String text) {
    return HexFormat.of().toHexDigits(Hashing.komihash5_0().hashCharsToLong(text));
  }
}
