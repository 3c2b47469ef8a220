package dev.waybill.pipeline.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.waybill.api.Task;
import dev.waybill.connectors.Failure;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.compute.Computations;
import dev.waybill.connectors.load.Target;
import dev.waybill.connectors.load.UserSteps;
import dev.waybill.connectors.log.Run;
import dev.waybill.options.ByteSize;
import dev.waybill.options.Refusal;
import dev.waybill.options.TextFile;
import dev.waybill.options.job.JobFile;
import dev.waybill.options.job.StepEntry;
import dev.waybill.pipeline.plan.JobTable;
import dev.waybill.pipeline.plan.Listing;
import dev.waybill.pipeline.plan.Sides;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A script or a task, read and ready to run. */
public final class UserStep implements Stage {
  private final String name;
  private final StepEntry entry;
  private final List<JobTable> affected;
  private final String script;
  private final @Nullable Constructor<? extends Task> task;

  /** Refuses a file or a class that cannot be had. */
  UserStep(JobFile file, String name, StepEntry entry, List<JobTable> affected) {
    this.name = name;
    this.entry = entry;
    this.affected = affected;
    String className = entry.className();
    try {
      this.task = className == null ? null : load(className, new Computations(file).classes());
      this.script = className == null ? script(file) : "";
    } catch (Refusal refusal) {
      throw new Refusal(
          entry
              .place()
              .of(className == null ? "sqlFile" : "className")
              .says(String.valueOf(refusal.getMessage())));
    }
  }

  private String script(JobFile file) {
    Path path = entry.sqlFile();
    String target = file.target();
    if (entry.sql() == null && path == null) {
      if (!name.endsWith(".sql") || target == null || !file.stores().containsKey(target)) {
        throw new Refusal(
            "Step " + name + " has nothing to run. Give it sql, sqlFile or className.");
      }
      path = entry.place().folder().resolve(target + "/" + name);
    }
    return path == null ? requireNonNull(entry.sql()) : TextFile.read(path);
  }

  private static Constructor<? extends Task> load(String name, ClassLoader classes) {
    try {
      Class<?> found = Class.forName(name, false, classes);
      if (!Task.class.isAssignableFrom(found)) {
        throw new Refusal(name + " does not implement " + Task.class.getName() + ".");
      }
      if (!Modifier.isPublic(found.getModifiers()) || Modifier.isAbstract(found.getModifiers())) {
        throw new Refusal(name + " must be a public class, and not an abstract one.");
      }
      return found.asSubclass(Task.class).getConstructor();
    } catch (ClassNotFoundException | LinkageError e) {
      throw new Refusal(
          "The class "
              + name
              + " cannot be loaded: "
              + e
              + ". Give its full name, and list the jars that it needs under jars.");
    } catch (NoSuchMethodException e) {
      throw new Refusal(name + " needs a public constructor that takes nothing.");
    }
  }

  public String name() {
    return name;
  }

  StepEntry entry() {
    return entry;
  }

  /** Those of the job's tables that it says it changes. */
  public List<JobTable> affected() {
    return affected;
  }

  double cost() {
    String size = entry.cost();
    return (size == null ? 1 : ByteSize.parse(size))
        * requireNonNullElse(entry.costFactor(), BigDecimal.ONE).doubleValue();
  }

  /** Another job's step of the same name has another source, or another schema to fill. */
  String id(Sides sides) {
    return "step-"
        + hash(sides.origin(requireNonNullElse(sides.job().toSchema(), "") + "/" + name));
  }

  /** Stays the same when an editor changes the line endings. */
  String fingerprint() {
    return hash(
        task == null
            ? script.strip().lines().collect(joining("\n"))
            : entry.className() + new TreeMap<>(entry.arguments()));
  }

  private static String hash(String text) {
    return HexFormat.of().toHexDigits(Hashing.komihash5_0().hashCharsToLong(text));
  }

  /** Runs it, unless another run of the job has just done so. */
  public void run(Sides sides, Instant started) {
    Target target = sides.target().database().target();
    UserSteps steps = target.userSteps().orElseThrow();
    target.reserve(List.of(new TableName("", "step " + name)));
    if (steps.finished().containsKey(id(sides))) {
      return;
    }
    Run record =
        new Run(
            id(sides),
            UserSteps.VERB,
            sides.job().source().toString(),
            sides.job().target().toString(),
            fingerprint(),
            started);
    try {
      steps.run(record, name, task == null ? steps.script(script) : this::call);
    } catch (Failure failure) {
      throw failure.during("run step " + name + " (" + entry.place() + ")");
    }
  }

  private void call(Connection connection) throws SQLException {
    try {
      requireNonNull(task)
          .newInstance()
          .run(connection, Collections.unmodifiableMap(entry.arguments()));
    } catch (SQLException e) {
      throw e;
    } catch (Exception | LinkageError | AssertionError e) {
      Throwable cause =
          e instanceof InvocationTargetException wrapped ? wrapped.getTargetException() : e;
      throw new Failure(entry.className() + " threw " + cause, Failure.Cause.FINAL, cause);
    }
  }

  @Override
  public String toString() {
    return "step " + name + (affected.isEmpty() ? "" : ", which affects " + Listing.of(affected));
  }
}
