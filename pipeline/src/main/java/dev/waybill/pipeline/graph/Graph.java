package dev.waybill.pipeline.graph;

import static java.util.stream.Collectors.joining;

import dev.waybill.connectors.Failure;
import dev.waybill.options.Refusal;
import dev.waybill.transforms.Each;
import dev.waybill.transforms.SharedHeap;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/**
 * A pipeline that turns one element into one element. Its shape does not depend on that element, so
 * it is built and started while planning goes on.
 */
public final class Graph<I extends Serializable, O> implements AutoCloseable {
  private static final Map<Integer, Graph<?, ?>> RUNNING = new ConcurrentHashMap<>();
  private static final AtomicInteger LAST_ID = new AtomicInteger();

  private final int id = LAST_ID.incrementAndGet();
  private final CompletableFuture<I> input = new CompletableFuture<>();
  private final CompletableFuture<Object> output = new CompletableFuture<>();
  private final Class<O> outputType;

  private Graph(Class<O> outputType) {
    this.outputType = outputType;
  }

  /**
   * Starts building in the background.
   *
   * @param beamFlags Beam's own options, as typed
   * @param jobs connections per side
   */
  public static <I extends Serializable, O> Graph<I, O> start(
      List<String> beamFlags,
      int jobs,
      Class<I> inputType,
      Class<O> outputType,
      Function<PCollection<I>, PCollection<O>> shape) {
    Graph<I, O> graph = new Graph<>(outputType);
    RUNNING.put(graph.id, graph);
    Thread thread =
        new Thread(() -> graph.buildAndRun(beamFlags, jobs, inputType, shape), "waybill-graph");
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler(
        (unused, error) -> graph.output.completeExceptionally(error));
    thread.start();
    return graph;
  }

  private void buildAndRun(
      List<String> beamFlags,
      int jobs,
      Class<I> inputType,
      Function<PCollection<I>, PCollection<O>> shape) {
    int graph = id;
    int threads = 2 * jobs + 1;
    Pipeline pipeline = Pipeline.create(options(beamFlags, threads));
    PCollection<I> start =
        pipeline
            .apply(Impulse.create())
            .apply(
                "Plan",
                ParDo.of(
                    new Each<byte[], I>(
                        impulse -> List.of(inputType.cast(running(graph).input.join())))))
            .setCoder(SerializableCoder.of(inputType));
    shape
        .apply(start)
        .apply("Report", ParDo.of(new Each<O, String>(result -> deliver(graph, result))))
        .setCoder(StringUtf8Coder.of());
    PipelineResult result = pipeline.run();
    IdleThreads.calm(result);
    PipelineResult.State state = result.waitUntilFinish();
    output.completeExceptionally(
        new IllegalStateException("The pipeline ended " + state + " with no result"));
  }

  /** Refuses the flags that a graph would refuse. */
  public static void check(List<String> beamFlags) {
    if (!beamFlags.isEmpty()) {
      options(beamFlags, 2);
    }
  }

  private static PipelineOptions options(List<String> beamFlags, int threads) {
    Predicate<String> unset = flag -> beamFlags.stream().noneMatch(given -> given.startsWith(flag));
    try {
      DirectOptions options =
          beamFlags.isEmpty()
              ? PipelineOptionsFactory.as(DirectOptions.class)
              : PipelineOptionsFactory.fromArgs(beamFlags.toArray(String[]::new))
                  .as(DirectOptions.class);
      options.setBlockOnRun(false);
      if (unset.test("--targetParallelism")) {
        options.setTargetParallelism(threads);
      }
      // The runner's two checks copy every element.
      if (unset.test("--enforce")) {
        options.setEnforceImmutability(false);
        options.setEnforceEncodability(false);
        SharedHeap.declare(options);
      }
      if (options.getRunner() != DirectRunner.class || options.getTargetParallelism() < 2) {
        throw new Refusal(
            "This build runs on the direct runner, with a --targetParallelism of 2 or more.");
      }
      return options;
    } catch (IllegalArgumentException e) {
      throw new Refusal(
          "Neither Waybill nor Beam takes "
              + beamFlags.stream().map(flag -> flag.split("=", 2)[0]).collect(joining(" "))
              + " as given. See waybill --help. Beam says: "
              + e.getMessage());
    }
  }

  private static Graph<?, ?> running(int graph) {
    Graph<?, ?> running = RUNNING.get(graph);
    if (running == null) {
      throw new Failure("The run was stopped.");
    }
    return running;
  }

  private static List<String> deliver(int graph, Object result) {
    running(graph).output.complete(result);
    return List.of();
  }

  /**
   * Feeds the graph and waits. Throws the {@link Refusal}, {@link Failure} or error that ended it.
   */
  public O run(I element) {
    input.complete(element);
    try {
      return outputType.cast(output.join());
    } catch (CompletionException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof OutOfMemoryError error) {
          throw error;
        }
        if (cause instanceof Failure || cause instanceof Refusal) {
          throw (RuntimeException) cause;
        }
      }
      throw e;
    }
  }

  @Override
  public void close() {
    input.cancel(false);
    RUNNING.remove(id);
  }
}
