package dev.waybill.api;

import java.sql.Connection;
import java.util.Map;

/**
 * A step of a job, in Java. The class must be public, with a public constructor that takes nothing.
 */
public interface Task {
  /**
   * Does the work. If it throws, the job stops, and calls it again when the job is run again.
   *
   * @param target an open transaction, which Waybill commits together with the record that the step
   *     is done. Do not close it.
   * @param arguments those in the job file
   */
  void run(Connection target, Map<String, String> arguments) throws Exception;
}
