package dev.waybill.connectors.load;

import dev.waybill.connectors.Endpoint;
import java.io.Serializable;

/**
 * What all tables of a run share. The run's id is the generation of each table that it loads: once
 * another run takes a table over, this one's workers can commit nothing to it.
 *
 * @param maxRejects the bad rows that the job may set aside
 */
public record Route(Endpoint source, String snapshot, Endpoint target, long maxRejects)
    implements Serializable {
  public String generation() {
    return target.run();
  }
}
