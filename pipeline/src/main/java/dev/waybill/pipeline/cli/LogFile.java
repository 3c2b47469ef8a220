package dev.waybill.pipeline.cli;

import dev.waybill.options.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.jspecify.annotations.Nullable;

/** Sends the libraries' logging to a file, or nowhere. */
final class LogFile {
  private LogFile() {}

  static void use(@Nullable Path file) {
    LogManager.getLogManager().reset();
    Logger root = Logger.getLogger("");
    // Below INFO, the driver logs connection settings.
    root.setLevel(file == null ? Level.OFF : Level.INFO);
    if (file != null) {
      root.addHandler(handler(file));
    }
  }

  private static Handler handler(Path file) {
    System.setProperty(
        "java.util.logging.SimpleFormatter.format", "%1$tF %1$tT.%1$tL %4$s %3$s: %5$s%6$s%n");
    try {
      return new StreamHandler(
          Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND),
          new SimpleFormatter()) {
        @Override
        public synchronized void publish(LogRecord entry) {
          super.publish(entry);
          flush();
        }
      };
    } catch (IOException e) {
      throw new Refusal(
          "Cannot write the log file " + file + ". Check its folder and permissions.");
    }
  }
}
