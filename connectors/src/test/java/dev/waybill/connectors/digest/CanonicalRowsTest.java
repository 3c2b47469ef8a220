package dev.waybill.connectors.digest;

import static org.assertj.core.api.Assertions.assertThat;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.waybill.connectors.postgres.TypeBenchTestBase;
import dev.waybill.connectors.postgres.TypedTable;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CanonicalRowsTest extends TypeBenchTestBase {
  private static final Path PAGE = Path.of("..", "docs", "proof.md");
  private static final Pattern VECTOR =
      Pattern.compile("(?m)^\\| `(.+)` \\| `(.+)` \\| `([0-9a-f ]+)` \\|$");

  @Test
  void thePublishedVectorsHold() throws Exception {
    List<MatchResult> vectors = VECTOR.matcher(Files.readString(PAGE)).results().toList();
    assertThat(vectors).hasSizeGreaterThan(10);
    for (MatchResult vector : vectors) {
      TypedTable from = bench.sourceTable("as select " + vector.group(1) + " v");
      List<Comparison> columns = from.comparedWith(bench.column(vector.group(2)));
      Row row = from.read(List.of(columns.get(0).source())).get(0);
      assertThat(HexFormat.of().formatHex(encoded(columns, row)))
          .as(vector.group(1))
          .isEqualTo("0001" + vector.group(3).replace(" ", ""));
    }
  }

  @Test
  void thePublishedRowHashHolds() throws Exception {
    TypedTable table = bench.sourceTable("as select 7 a, null::text b, 'ab'::text c");
    List<Comparison> columns = table.comparedWith(table);
    Row row = table.read(table.fields()).get(0);
    long hash = CanonicalRows.of(columns, List.of(), Side.SOURCE, 1).rowHash(row);
    assertThat(Files.readString(PAGE).replace(" ", ""))
        .contains(
            HexFormat.of().formatHex(encoded(columns, row)), HexFormat.of().toHexDigits(hash));
  }

  @Test
  void aLargeRowHashesAsItsEncodingDoes() throws Exception {
    TypedTable table =
        bench.sourceTable(
            "as select 1.50 a, repeat('x', 99999) b, null::text c, 'd'::char(9) d, '[]'::jsonb e");
    List<Comparison> columns = table.comparedWith(table);
    Row row = table.read(table.fields()).get(0);
    CanonicalRows canonical = CanonicalRows.of(columns, List.of(), Side.SOURCE, 5);
    assertThat(canonical.rowHash(row))
        .isEqualTo(canonical.keyHash(row))
        .isEqualTo(Hashing.komihash5_0(5).hashBytesToLong(encoded(columns, row)));
  }

  private static byte[] encoded(List<Comparison> columns, Row row) {
    RowBuffer out = new RowBuffer(16);
    CanonicalRows.of(columns, List.of(), Side.SOURCE, 0).encode(row, out);
    return out.toByteArray();
  }
}
