package dev.waybill.connectors;

import java.util.List;

/** A kind of database. Implementations are found with {@link ServiceLoader}. */
public interface Engine {
  /** The URL schemes that name it, the usual one first. */
  List<String> schemes();

  Database open(Endpoint endpoint);
}
