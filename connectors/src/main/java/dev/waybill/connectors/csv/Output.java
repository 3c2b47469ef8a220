package dev.waybill.connectors.csv;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/**
 * How one table's file is written.
 *
 * @param file its name in the folder
 * @param replaces the stamp that the file must still have when the new one takes its place
 */
record Output(String file, List<String> columns, String lineEnd, String replaces) {
  private static final int BUFFER_BYTES = 64 << 10;

  static Output creating(String file, List<String> columns) {
    return new Output(file, columns, "\r\n", Stamp.ABSENT);
  }

  /** A file that exists keeps its name, its columns and its line ends. */
  static Output replacing(CsvFile file) {
    Header header = file.header();
    return new Output(
        file.name(),
        header.names(),
        header.lineEnd().isEmpty() ? "\r\n" : header.lineEnd(),
        file.stamp);
  }

  /** Why rows as Waybill writes them cannot join or replace this file's. */
  static Optional<String> obstacle(CsvFile file) {
    Header header = file.header();
    return header.separator() == ','
            && header.line() == 1
            && file.isUtf8()
            && !header.names().contains("")
            && file.name().matches("(?is).*\\.csv(\\.gz)?")
        ? Optional.empty()
        : Optional.of(
            "Waybill writes only UTF-8 with commas and a name for each column on line 1, and %s is in another form. Move it away, or name another folder."
                .formatted(file.path));
  }

  /** Adds to a file. Each call makes a gzip member of its own, and a series of those is gzip. */
  RowWriter writeTo(Path path) throws IOException {
    OutputStream out =
        Files.newOutputStream(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    return new RowWriter(CsvFile.isCompressed(Path.of(file)) ? new QuickGzip(out) : out, this);
  }

  void requireUnchanged(Folder folder) {
    Path path = folder.root.resolve(file);
    if (!Stamp.of(path).equals(replaces)) {
      throw CsvFile.changed(path.toString());
    }
  }

  /** Gives a file that has been synced the table's name, and the permissions of the one before. */
  void install(Folder folder, Path ready) throws IOException {
    requireUnchanged(folder);
    Path path = folder.root.resolve(file);
    if (Files.exists(path)
        && Files.getFileAttributeView(path, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(ready, Files.getPosixFilePermissions(path));
    }
    Path oldMark = folder.mark(path, path);
    Path mark = folder.mark(path, ready);
    Files.createDirectories(mark.getParent());
    Files.write(mark, new byte[0]);
    Disk.rename(ready, path);
    if (!oldMark.equals(mark)) {
      Files.deleteIfExists(oldMark);
    }
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
