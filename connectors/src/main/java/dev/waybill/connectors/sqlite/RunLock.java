package dev.waybill.connectors.sqlite;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.waybill.connectors.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps two runs off one database, by a lock on a side file that ends with its process. */
final class RunLock {
  private static final RetryPolicy<Boolean> PATIENCE =
      RetryPolicy.<Boolean>builder()
          .handleIf((taken, error) -> error == null && !taken)
          .withDelay(Duration.ofMillis(50))
          .withMaxAttempts(20)
          .build();

  /** A second run in this process must not even open the file: closing it would drop the lock. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path path;
  private @Nullable FileChannel channel;

  RunLock(Path path) {
    this.path = path;
  }

  /** False if another run has it. */
  synchronized boolean take() {
    return channel != null || Failsafe.with(PATIENCE).get(this::tryToTake);
  }

  private boolean tryToTake() {
    if (!HELD.add(path)) {
      return false;
    }
    try {
      channel = lockFile();
      return channel != null;
    } catch (NoSuchFileException justReleased) {
      return false;
    } catch (IOException e) {
      throw failure(e);
    } finally {
      if (channel == null) {
        HELD.remove(path);
      }
    }
  }

  /** A holder deletes the file before it lets go, so the one that was opened may have no name. */
  private @Nullable FileChannel lockFile() throws IOException {
    FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE).close();
    Object named = key();
    FileChannel opened = FileChannel.open(path, StandardOpenOption.WRITE);
    boolean locked = false;
    try {
      locked = opened.tryLock() != null && Objects.equals(named, key());
      return locked ? opened : null;
    } finally {
      if (!locked) {
        opened.close();
      }
    }
  }

  private @Nullable Object key() throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
  }

  synchronized void release() {
    FileChannel held = channel;
    if (held == null) {
      return;
    }
    channel = null;
    try (held) {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw failure(e);
    } finally {
      HELD.remove(path);
    }
  }

  private Failure failure(IOException e) {
    return new Failure(
        "Could not use the lock file %s. Check its permissions, and that its file system has locks."
            .formatted(path),
        Failure.Cause.FINAL,
        e);
  }
}
