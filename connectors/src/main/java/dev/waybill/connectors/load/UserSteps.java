package dev.waybill.connectors.load;

import dev.waybill.connectors.jdbc.Connections;
import dev.waybill.connectors.log.Run;
import java.util.Map;

/**
 * Runs a job's scripts and tasks in a target, and keeps a row of its log of runs for each that is
 * done.
 */
public interface UserSteps {
  /**
   * The verb of those rows. Their snapshot is a fingerprint of the step, and their message its
   * name.
   */
  String VERB = "step";

  String STATUS = "done";

  /** The fingerprint of each finished step, by its id. */
  Map<String, String> finished();

  /** Work that runs a script's statements. */
  Connections.Action script(String text);

  /** Does the work once, with no retry, and commits the record together with it. */
  void run(Run record, String name, Connections.Action work);

  /** Says how many it forgot. */
  long forget();
}
