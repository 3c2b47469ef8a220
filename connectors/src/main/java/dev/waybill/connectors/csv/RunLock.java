package dev.waybill.connectors.csv;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps other runs from writing to a folder. The system lets go of it when the process ends. */
final class RunLock {
  /** Closing any channel to a file ends the process's lock on it, so a held one is never opened. */
  private static final Set<Path> HELD = new HashSet<>();

  private final Folder folder;
  private @Nullable Held held;

  private record Held(Path path, FileChannel channel) {}

  RunLock(Folder folder) {
    this.folder = folder;
  }

  /** Returns false if another run has it. */
  boolean take() {
    synchronized (HELD) {
      return held != null || Disk.call("lock " + folder.root, this::tryLock);
    }
  }

  private boolean tryLock() throws IOException {
    Path path = Files.createDirectories(folder.own("")).toRealPath().resolve("run.lock");
    if (HELD.contains(path)) {
      return false;
    }
    FileChannel channel =
        FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (channel.tryLock() != null) {
        held = new Held(path, channel);
        HELD.add(path);
      }
      return held != null;
    } finally {
      if (held == null) {
        channel.close();
      }
    }
  }

  boolean isFree() {
    synchronized (HELD) {
      boolean free = held == null && take();
      if (free) {
        release();
      }
      return free;
    }
  }

  void release() {
    synchronized (HELD) {
      if (held != null) {
        HELD.remove(held.path);
        Disk.run("unlock " + folder.root, held.channel::close);
        held = null;
      }
    }
  }
}
