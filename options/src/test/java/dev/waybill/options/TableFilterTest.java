package dev.waybill.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableFilterTest {
  private static Pattern pattern(String text) {
    return TableFilter.of(List.of(text), List.of()).includes().get(0);
  }

  @ParameterizedTest
  @CsvSource({
    "ärenden, true",
    "ÄRENDEN, true",
    "sales.ärenden, true",
    "sales\\..*, true",
    "x|är.*, true",
    "ärende, false",
    "renden, false",
    "sales, false",
    "other.ärenden, false"
  })
  void aPatternMatchesAWholeNameInAnyCase(String text, boolean matches) {
    assertThat(TableFilter.matches(pattern(text), "Sales", "Ärenden")).isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource({
    "orders|totals, totals, true",
    "sales\\.TOTALS, totals, true",
    "tot.*, totals, false",
    "subtotals|.*, totals, false",
    "orders|ÄRENDEN, ärenden, true",
    "åtotals|.*, totals, false"
  })
  void aPatternSpellsANameOnlyAsAWholeWord(String text, String name, boolean spells) {
    assertThat(TableFilter.spells(pattern(text), name)).isEqualTo(spells);
  }

  @Test
  void aBrokenPatternIsRefusedWithItsFlag() {
    assertThatThrownBy(() -> TableFilter.of(List.of(), List.of("*_tmp")))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("--exclude '*_tmp'");
  }
}
