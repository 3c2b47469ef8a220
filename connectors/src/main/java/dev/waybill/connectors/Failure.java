package dev.waybill.connectors;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Something went wrong in a database. The message is for people: cause, then remedy. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(Failure.class);
  private static final RetryPolicy<Object> RETRIES =
      RetryPolicy.builder()
          .handleIf(error -> error instanceof Failure failure && failure.mayPass())
          .withBackoff(Duration.ofMillis(100), Duration.ofSeconds(5), 3)
          .withMaxAttempts(6)
          .onRetry(retry -> LOG.warn("Retrying on a new connection", retry.getLastException()))
          .build();

  private static final RetryPolicy<Object> PATIENCE =
      RetryPolicy.builder()
          .handleIf(error -> error instanceof Failure failure && failure.kind == Cause.OWN_LOCK)
          .withMaxAttempts(-1)
          .build();

  private final Cause kind;

  /** What a caller can do about a failure. */
  public enum Cause {
    /** It may pass: try again on a new connection. */
    TRANSIENT,
    /** The run's own work holds a lock: try again for as long as it does. */
    OWN_LOCK,
    /** A row was refused: find it. */
    BAD_ROW,
    FINAL
  }

  public Failure(String message) {
    this(message, Cause.FINAL, null);
  }

  public Failure(String message, Cause kind, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public boolean mayPass() {
    return kind == Cause.TRANSIENT;
  }

  public boolean blamesRow() {
    return kind == Cause.BAD_ROW;
  }

  /** The same failure, saying what was being done. */
  public Failure during(String activity) {
    return new Failure("Could not " + activity + ". " + getMessage(), kind, getCause());
  }

  /** Repeats work that is safe to repeat while it fails in ways that may pass. */
  public static <T> T retrying(Supplier<T> work) {
    return Failsafe.with(PATIENCE, RETRIES).get(work::get);
  }

  public static void retrying(Runnable work) {
    Failsafe.with(PATIENCE, RETRIES).run(work::run);
  }
}
