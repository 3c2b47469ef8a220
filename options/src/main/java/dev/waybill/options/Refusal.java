package dev.waybill.options;

import java.util.List;

/** A request that cannot be carried out. Each problem names its cause and its remedy. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final List<String> problems;

  public Refusal(String problem) {
    this(List.of(problem));
  }

  public Refusal(List<String> problems) {
    super(String.join("\n", problems));
    this.problems = List.copyOf(problems);
  }

  public List<String> problems() {
    return problems;
  }

  public static void ifAny(List<String> problems) {
    if (!problems.isEmpty()) {
      throw new Refusal(problems.stream().distinct().toList());
    }
  }
}
