package dev.waybill.connectors.compute;

import dev.waybill.options.Refusal;
import java.io.File;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Loads the user's jars, once for as long as they stay the same. */
final class Jars {
  private static final Map<List<Jar>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private record Jar(Path path, long modified, long bytes) {}

  private Jars() {}

  static ClassLoader loader(List<Path> paths) {
    ClassLoader own = Jars.class.getClassLoader();
    return paths.isEmpty()
        ? own
        : LOADERS.computeIfAbsent(
            paths.stream().map(Jars::find).toList(),
            jars -> new URLClassLoader(jars.stream().map(Jars::url).toArray(URL[]::new), own));
  }

  private static Jar find(Path path) {
    File file = path.toFile();
    if (!file.canRead()) {
      throw new Refusal(
          "The jar " + path + " is missing or cannot be read. Check jars in the job file.");
    }
    return new Jar(path.toAbsolutePath(), file.lastModified(), file.length());
  }

  private static URL url(Jar jar) {
    try {
      return jar.path().toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
