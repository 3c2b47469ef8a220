package dev.waybill.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ByteSizeTest {
  @ParameterizedTest
  @CsvSource({
    "100, 100",
    "512kB, 524288",
    "16MB, 16777216",
    "16 mib, 16777216",
    "1.5G, 1610612736",
    "999999999999GB, 9223372036854775807"
  })
  void unitsArePowersOf1024AndNeverOverflow(String text, long bytes) {
    assertThat(ByteSize.parse(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "MB", "-1MB", "1,5MB", "16XB", "1e3"})
  void anythingElseIsRefusedWithAnExample(String text) {
    assertThatThrownBy(() -> ByteSize.parse(text))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("16MB");
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0 B",
    "1023, 1023 B",
    "1536, 1.5 KB",
    "16777216, 16.0 MB",
    "1125899906842624, 1024.0 TB"
  })
  void sizesPrintInTheLargestUnitThatFits(long bytes, String text) {
    assertThat(ByteSize.format(bytes)).isEqualTo(text);
  }
}
