package dev.waybill.connectors.rows;

import com.fasterxml.sort.DataReader;
import com.fasterxml.sort.DataReaderFactory;
import com.fasterxml.sort.DataWriter;
import com.fasterxml.sort.DataWriterFactory;
import com.fasterxml.sort.IteratingSorter;
import com.fasterxml.sort.SortConfig;
import dev.waybill.connectors.Failure;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sorts entries in bounded memory, spilling to files that only this user can read. */
public final class SortedRows implements AutoCloseable {
  private static final int FILE_BUFFER_BYTES = 64 << 10;
  private static final int END = -1;

  private final IteratingSorter<byte[]> sorter;
  private final String contents;
  private final List<File> files = new ArrayList<>();

  /**
   * @param contents what messages call the entries
   */
  public SortedRows(long memoryBytes, Comparator<byte[]> order, String contents) {
    this.contents = contents;
    SortConfig config =
        new SortConfig().withMaxMemoryUsage(memoryBytes).withTempFileProvider(this::newFile);
    sorter = new IteratingSorter<>(config, new Readers(), new Writers(), order);
  }

  /** Drains {@code entries}, which ends with null. */
  public Iterator<byte[]> sort(Supplier<byte @Nullable []> entries) {
    try {
      return sorter.sort(
          new Entries() {
            private boolean ended;

            @Override
            public byte @Nullable [] readNext() {
              // The sorter asks again after the end, which a server's stream does not allow.
              byte[] entry = ended ? null : entries.get();
              ended = entry == null;
              return entry;
            }

            @Override
            public void close() {}
          });
    } catch (IOException e) {
      throw new Failure(
          "Could not sort %s in %s: %s. Free space there, or set java.io.tmpdir in JAVA_OPTS."
              .formatted(contents, System.getProperty("java.io.tmpdir"), e.getMessage()),
          Failure.Cause.FINAL,
          e);
    } finally {
      // What is still to be read is open by now, so a caller that gives up leaves nothing behind.
      deleteFiles();
    }
  }

  private File newFile() throws IOException {
    File file = Files.createTempFile("waybill-", ".rows").toFile();
    file.deleteOnExit();
    files.add(file);
    return file;
  }

  /** Windows keeps a file that is open. */
  private void deleteFiles() {
    files.removeIf(file -> file.delete() || !file.exists());
  }

  @Override
  public void close() {
    sorter.close();
    deleteFiles();
  }

  private abstract static class Entries extends DataReader<byte[]> {
    @Override
    public int estimateSizeInBytes(byte[] entry) {
      return entry.length + 24;
    }
  }

  private static final class Readers extends DataReaderFactory<byte[]> {
    @Override
    public DataReader<byte[]> constructReader(InputStream file) {
      DataInputStream in = new DataInputStream(new BufferedInputStream(file, FILE_BUFFER_BYTES));
      return new Entries() {
        @Override
        public byte @Nullable [] readNext() throws IOException {
          int length = in.readInt();
          if (length == END) {
            return null;
          }
          byte[] entry = new byte[length];
          in.readFully(entry);
          return entry;
        }

        @Override
        public void close() throws IOException {
          in.close();
        }
      };
    }
  }

  private static final class Writers extends DataWriterFactory<byte[]> {
    @Override
    public DataWriter<byte[]> constructWriter(OutputStream file) {
      DataOutputStream out =
          new DataOutputStream(new BufferedOutputStream(file, FILE_BUFFER_BYTES));
      return new DataWriter<>() {
        @Override
        public void writeEntry(byte[] entry) throws IOException {
          out.writeInt(entry.length);
          out.write(entry);
        }

        @Override
        public void close() throws IOException {
          out.writeInt(END);
          out.close();
        }
      };
    }
  }
}
