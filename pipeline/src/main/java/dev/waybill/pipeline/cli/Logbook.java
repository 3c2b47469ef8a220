package dev.waybill.pipeline.cli;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.log.Outcome;
import dev.waybill.connectors.log.Run;
import dev.waybill.connectors.log.RunLog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Log tables, wherever they are. */
interface Logbook {
  /** How workers reach them, if they can. */
  @Nullable Endpoint endpoint();

  void begin(Run run);

  /** Safe to call when the graph has done so already. */
  void finish(Outcome outcome);

  void fail(Run run, String reason);

  /** See {@link RunLog#recent}. */
  List<RunLog.Entry> recent(int runs, String target);

  /** What a report should say about where its run is logged. */
  List<String> notes();

  /** In a database that a server runs. */
  record Served(Endpoint endpoint) implements Logbook {
    @Override
    public void begin(Run run) {
      endpoint.database().log().begin(run);
    }

    @Override
    public void finish(Outcome outcome) {
      endpoint.database().log().finish(outcome);
    }

    @Override
    public void fail(Run run, String reason) {
      endpoint.database().log().fail(run.id(), reason);
    }

    @Override
    public List<RunLog.Entry> recent(int runs, String target) {
      return endpoint.database().log().recent(runs, target);
    }

    @Override
    public List<String> notes() {
      return List.of();
    }
  }
}
