package dev.waybill.options;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Matcher;

/** Paths that no shell has seen, so that a tilde is still a tilde. */
public final class UserPath {
  private UserPath() {}

  /** The absolute path. A relative one starts from the folder. */
  public static Path from(Path folder, String typed) {
    String home = Matcher.quoteReplacement(System.getProperty("user.home"));
    try {
      return folder.resolve(typed.replaceFirst("^~(?=/|$)", home)).toAbsolutePath().normalize();
    } catch (InvalidPathException e) {
      throw new Refusal(
          "A path has a character that this system does not allow in file names. Check the path, and that the locale is a UTF-8 one.");
    }
  }
}
