package dev.waybill.options.job;

import dev.waybill.options.Refusal;
import dev.waybill.options.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads jobs. A {@link Refusal} lists all that is wrong with one, each with its file and line. */
public final class JobFiles {
  private JobFiles() {}

  /** Merges YAML or JSON files in order, and fills in their variables from the environment. */
  public static JobFile read(List<Path> files) {
    return read(files, System.getenv());
  }

  public static JobFile read(List<Path> files, Map<String, String> environment) {
    if (files.isEmpty()) {
      throw new Refusal("Name a job file.");
    }
    List<String> problems = new ArrayList<>();
    List<Tree> trees = new ArrayList<>();
    for (Path file : files) {
      try {
        trees.add(TreeParser.parse(TextFile.read(file), file.toString(), problems));
      } catch (Refusal refusal) {
        problems.addAll(refusal.problems());
      }
    }
    if (trees.size() < files.size()) {
      Refusal.ifAny(problems);
    }
    return new Binder(new Variables(environment), problems).job(trees);
  }

  /**
   * Makes a job of plain maps, lists and scalars, whose text is taken as it is, with no variables.
   * A {@link Tree} among them keeps its own file and line.
   *
   * @param name what messages call it. Relative paths start beside a file of this name.
   */
  public static JobFile bind(Map<String, Object> tree, String name) {
    return new Binder(null, new ArrayList<>())
        .job(List.of(Tree.of(tree, new Place(name, 0, Map.of()))));
  }
}
