package dev.waybill.connectors.csv;

import dev.waybill.connectors.load.LedgerEntry;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * Joins a run's chunks into files and gives those their names. Each step is safe to repeat, and is
 * taken while the ledger is locked.
 */
record Publication(String run, Folder folder, Ledger ledger) {
  /** Publishes the tables that are new or replaced, and shows each append's rows by themselves. */
  void showLanded() throws IOException {
    List<Load> loads = unpublished();
    LedgerEntry.landedBy(run, loads.stream().map(load -> load.progress(folder)).toList());
    for (Load load : loads) {
      Path staging = load.staging(folder).orElse(null);
      if (staging != null && !Files.exists(staging)) {
        Path joined = load.directory(folder).resolve("staged");
        begin(load, joined);
        addParts(load, joined);
        Files.createDirectories(staging.getParent());
        Files.move(joined, staging, StandardCopyOption.ATOMIC_MOVE);
      }
    }
    publish(loads.stream().filter(load -> load.entry().staging() == null).toList());
  }

  void append() throws IOException {
    publish(unpublished());
  }

  private List<Load> unpublished() {
    return ledger.of(run).stream().filter(load -> !load.isPublished(folder)).toList();
  }

  /** No file appears until all are on disk, so a full disk changes none. */
  private void publish(List<Load> loads) throws IOException {
    if (loads.isEmpty()) {
      return;
    }
    for (Load load : loads) {
      if (!load.sealed()) {
        assemble(load);
      }
      load.output().requireUnchanged(folder);
    }
    ledger.edit(all -> loads.forEach(load -> all.put(load.entry().table(), load.seal(folder))));
    for (Load load : loads) {
      load.output().install(folder, load.ready(folder));
      load.parts(folder).forEach(part -> Disk.remove(part.rows()));
    }
  }

  private void assemble(Load load) throws IOException {
    Path ready = load.ready(folder);
    if (load.entry().staging() == null) {
      begin(load, ready);
    } else {
      load.output().requireUnchanged(folder);
      CsvFile old = folder.file(load.output().file());
      Files.deleteIfExists(ready);
      add(old.path, ready);
      if (!old.scan().endsLine()) {
        try (RowWriter writer = load.output().writeTo(ready)) {
          writer.endLine();
        }
      }
    }
    addParts(load, ready);
    Disk.sync(ready);
    // Were a crash to lose the file's name, it would pass for published.
    Disk.sync(load.directory(folder));
    Disk.sync(folder.own("loads"));
  }

  private static void begin(Load load, Path file) throws IOException {
    Files.deleteIfExists(file);
    try (RowWriter writer = load.output().writeTo(file)) {
      writer.header();
    }
  }

  private void addParts(Load load, Path file) throws IOException {
    for (LedgerEntry.Slot slot : load.progress(folder).chunks()) {
      if (slot.rows() > 0) {
        add(load.part(folder, slot.number()).rows(), file);
      }
    }
  }

  private static void add(Path from, Path to) throws IOException {
    try (FileChannel in = FileChannel.open(from);
        FileChannel out =
            FileChannel.open(to, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      out.position(out.size());
      for (long done = 0; done < in.size(); ) {
        done += in.transferTo(done, in.size() - done, out);
      }
    }
  }
}
