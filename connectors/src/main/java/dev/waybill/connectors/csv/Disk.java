package dev.waybill.connectors.csv;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.waybill.connectors.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** File operations that fail in words for people. */
final class Disk {
  private Disk() {}

  /** Work on files that has a result. */
  interface Work<T> {
    T run() throws IOException;
  }

  /** Work on files. */
  interface Action {
    void run() throws IOException;
  }

  /** The activity follows "could not". */
  static <T> T call(String activity, Work<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw failure(activity, e);
    }
  }

  static void run(String activity, Action action) {
    try {
      action.run();
    } catch (IOException e) {
      throw failure(activity, e);
    }
  }

  static Failure failure(String activity, IOException cause) {
    String words = requireNonNullElse(cause.getMessage(), "it ends too early");
    if (cause instanceof AccessDeniedException) {
      words = "permission is denied for " + words;
    } else if (cause instanceof NoSuchFileException) {
      words += " does not exist";
    } else if (cause instanceof FileAlreadyExistsException) {
      words += " is in the way";
    }
    return new Failure("Could not " + activity + ": " + words + ".", Failure.Cause.FINAL, cause);
  }

  /** A folder's entries in order; none if it does not exist. */
  static List<Path> list(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw failure("list " + folder, e);
    }
  }

  /** Removes a file or a whole folder, if it is there. */
  static void remove(Path path) {
    if (Files.exists(path)) {
      run("remove " + path, () -> PathUtils.delete(path));
    }
  }

  /** Waits until a file's bytes, or a folder's names, are on disk. */
  static void sync(Path path) throws IOException {
    boolean folder = Files.isDirectory(path);
    // Windows cannot open a folder.
    if (!folder || path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel channel =
          FileChannel.open(path, folder ? StandardOpenOption.READ : StandardOpenOption.WRITE)) {
        channel.force(true);
      }
    }
  }

  /** Puts a file that has been synced in another's place, whole and for good. */
  static void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    sync(requireNonNull(to.getParent()));
  }
}
