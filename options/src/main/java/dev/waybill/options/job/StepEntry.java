package dev.waybill.options.job;

import dev.waybill.options.Refusal;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A script or a task, which runs against the target once. */
public record StepEntry(
    Place place,
    @Help("SQL statements.") @Nullable String sql,
    @Help(
            "A file that holds them. Default: TARGET/NAME beside the job file, for a name that ends in .sql.")
        @Nullable Path sqlFile,
    @Help("A Task from the job's jars.") @Nullable String className,
    @Help("Passed to the task.") Map<String, String> arguments,
    @Help("Its cost, as a size such as 2GB. The costliest go first.") @Written(Notation.SIZE)
        @Nullable String cost,
    @Help("Multiplies that cost.") @Nullable BigDecimal costFactor,
    @Help("The target tables that it changes.") List<String> affects,
    @Help("Tables and steps that must be done first.") List<String> after,
    @Help("Tables and steps that must wait for it.") List<String> before) {
  public StepEntry {
    if (Stream.of(sql, sqlFile, className).filter(Objects::nonNull).count() > 1) {
      throw new Refusal("Give only one of sql, sqlFile and className.");
    }
  }

  /** Leaves out the values, which may hold secrets. */
  @Override
  public String toString() {
    return "the step at " + place;
  }
}
