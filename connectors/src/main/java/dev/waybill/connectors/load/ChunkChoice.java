package dev.waybill.connectors.load;

import dev.waybill.connectors.Range;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.mapping.Ticket;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;

/**
 * Which of a plan's chunks are loaded, and which go first.
 *
 * @param costFactors by target table, what its size is multiplied by
 * @param parts the parts to load ahead of the rest, or empty for all
 */
public record ChunkChoice(Map<TableName, Double> costFactors, Set<String> parts)
    implements Serializable {
  boolean takes(Chunk chunk) {
    return parts.isEmpty()
        || Ticket.of(chunk.range()).map(Ticket::part).filter(parts::contains).isPresent();
  }

  double cost(TableCopy table) {
    return Range.weight(table.chunks().stream().map(Chunk::range).toList())
        * costFactors.getOrDefault(table.load().table(), 1.0);
  }
}
