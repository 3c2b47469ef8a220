package dev.waybill.transforms;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.options.ExperimentalOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * The direct runner clones whatever it groups, through its coder, and a plan of many tables is slow
 * to serialize. Nothing that these transforms group changes afterwards, so there it can pass as it
 * is.
 */
public final class SharedHeap {
  private static final String EXPERIMENT = "waybill_shared_heap";
  private static final Map<Long, Object> PASSING = new ConcurrentHashMap<>();
  private static final AtomicLong LAST_TICKET = new AtomicLong();

  private SharedHeap() {}

  /**
   * Only for the direct runner with its checks off, which decodes each encoding exactly once. It
   * also lets {@link LoadTables} read into the arrays of chunks that have landed.
   */
  public static void declare(PipelineOptions options) {
    ExperimentalOptions.addExperiment(options.as(ExperimentalOptions.class), EXPERIMENT);
  }

  static boolean isDeclared(PCollection<?> input) {
    return ExperimentalOptions.hasExperiment(input.getPipeline().getOptions(), EXPERIMENT);
  }

  /** The coder of values that are about to be grouped. */
  static <T extends Serializable> Coder<KV<Integer, T>> keyedCoder(
      PCollection<?> input, Class<T> type) {

    return KvCoder.of(
        VarIntCoder.of(), isDeclared(input) ? new Tickets<>(type) : SerializableCoder.of(type));
  }

  private static final class Tickets<T> extends CustomCoder<T> {
    private static final long serialVersionUID = 1L;

    private final Class<T> type;

    Tickets(Class<T> type) {
      this.type = type;
    }

    @Override
    public void encode(T value, OutputStream out) throws IOException {
      long ticket = LAST_TICKET.incrementAndGet();
      PASSING.put(ticket, requireNonNull(value));
      VarLongCoder.of().encode(ticket, out);
    }

    @Override
    public T decode(InputStream in) throws IOException {
      return type.cast(requireNonNull(PASSING.remove(VarLongCoder.of().decode(in))));
    }
  }
}
